//! A layout that has been made into a whole look-up, with its cost, and not yet checked.

use super::Layout;
use super::filled::{Arrays, Filled, Place};
use super::leaf::Leaf;
use crate::pack::cost::{Cost, CostModel};
use crate::pack::ir::{Array, Expr, Graph, LookUp, Otherwise, Range};
use crate::pack::specification::Specification;
use crate::pack::{Estimate, Options, Storage};
use alloc::{format, string::String, sync::Arc, vec::Vec};

pub struct Candidate {
    pub look_up: LookUp,
    /// Of its code and its data. The time is for an index that is not hot.
    pub cost: Cost,
    /// The layout, in words.
    pub words: String,
    pub is_plain: bool,
    /// Whether it comes from the search that allows no error.
    pub is_exact: bool,
    estimate: Estimate,
}

/// Puts around a layout what every look-up for one table has: the hot array, and the test of the index.
pub struct Assembler<'a> {
    specification: &'a Specification<'a>,
    model: &'a CostModel,
    is_of_bytes: bool,
    hot: Option<Hot>,
}

struct Hot {
    array: Arc<Array>,
    /// That of a function which has nothing else.
    cost: Cost,
}

impl Candidate {
    pub fn estimate(&self) -> Estimate {
        self.estimate
    }

    pub fn approximate(self) -> Self {
        Self { is_exact: false, ..self }
    }
}

impl<'a> Assembler<'a> {
    pub fn new(specification: &'a Specification, options: Options, model: &'a CostModel) -> Self {
        let is_of_bytes = options.storage_or_default() == Storage::Macros;
        let hot = options.hot.map(|len| Hot::new(specification, len, model));
        Self { specification, model, is_of_bytes, hot }
    }

    /// What the test of the index gives, if a step may leave the end of the table to it.
    pub fn past_the_end(&self) -> Option<i64> {
        match self.specification.otherwise() {
            Otherwise::Value(value) if self.specification.table.columns.is_none() => {
                Some(value as i64)
            }
            _ => None,
        }
    }

    /// One for each of `layouts`.
    pub fn all(&self, layouts: &[&Layout], values: &[i64]) -> Vec<Candidate> {
        let (_, filled) = Filled::all(layouts, values.into(), self.past_the_end());
        filled.iter().map(|filled| self.assemble(filled, self.hot.as_ref())).collect()
    }

    /// An array of the narrowest integer type. Every index of it is as quick as a hot one.
    pub fn plain(&self, values: &[i64]) -> Candidate {
        let bits = self.specification.true_range(values).int().bits;
        let plain =
            self.assemble(&Filled::Leaf { leaf: Leaf::plain(bits), values: values.into() }, None);
        Candidate { words: format!("a plain array, {}", plain.words), is_plain: true, ..plain }
    }

    fn assemble(&self, filled: &Filled, hot: Option<&Hot>) -> Candidate {
        let &Specification { table, index_type, results, .. } = self.specification;
        let mut shape = table.shape();
        if let Filled::Split { step, .. } = filled {
            shape.live = step.end.map_or(shape.live, |end| end as i128);
        }
        let (arrays, is_wrapped) =
            (&Arrays::new(self.is_of_bytes), self.specification.is_wrapped());
        let value =
            filled.look_up(&shape.index(), Place { path: "", level: 0, is_wrapped, arrays });
        let look_up = LookUp {
            shape,
            hot: hot.map(|hot| hot.array.clone()),
            otherwise: self.specification.otherwise(),
            graph: Graph::new(&value.within(results), &shape.limits(), self.model.target.shifter),
            rolled: None,
        };

        let mut cost = self.model.whole(&look_up, index_type);
        cost.loads = cost.loads.max(usize::from(hot.is_some()));
        let of_names = table.names.as_ref().map_or(0, |it| it.extra_bytes(look_up.hot.as_deref()));
        cost = cost + Cost::of_data(of_names);
        let (data_bytes, is_timed) = (look_up.data_bytes(), self.model.target.is_timed());
        let estimate = Estimate {
            data_bytes,
            code_bytes: if is_timed { cost.whole_size() - data_bytes } else { 0 },
            luts: (!is_timed).then_some(cost.whole_size()),
            cycles: hot.map_or(cost, |hot| hot.cost).cycles(),
            cold_cycles: hot.map(|_| cost.cycles()),
            loads: cost.loads,
        };
        let mut words = filled.describe().unwrap_or("one value".into());
        if let Some(hot) = hot {
            words = format!("a plain array for {} hot indices, then {words}", hot.array.len);
        }
        Candidate { look_up, cost, words, is_plain: false, is_exact: true, estimate }
    }
}

impl Hot {
    fn new(specification: &Specification, len: usize, model: &CostModel) -> Self {
        let values = specification.first_values(len);
        let array = Array::new("hot", Range::of(values.iter().copied()).int().bits, &values, false);
        let alone = LookUp::new(&array.at(Expr::index()), array.len);
        Self { cost: model.whole(&alone, specification.index_type), array }
    }
}
