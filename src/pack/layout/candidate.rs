//! A layout that has been made into a whole look-up, with its cost, and not yet checked.

use super::Layout;
use super::filled::{Arrays, Filled, Place};
use super::leaf::Leaf;
use crate::pack::cost::Cost;
use crate::pack::cost_model::CostModel;
use crate::pack::ir::{Array, Expr, Graph, LookUp, Otherwise, Range, mask};
use crate::pack::specification::Specification;
use crate::pack::{Estimate, Options, Storage, Target};
use alloc::{format, string::String, sync::Arc, vec::Vec};

#[derive(Clone)]
pub struct Candidate {
    pub look_up: LookUp,
    /// The cost of the look-up's code and data, with a byte for each expression of unknown size.
    /// The time is for an index that is not hot.
    pub cost: Cost,
    /// The layout, in words.
    pub description: String,
    pub is_plain: bool,
    /// Whether the candidate comes from the search that allows no error.
    pub is_exact: bool,
    estimate: Estimate,
}

/// Puts around a layout what every look-up for one table has: the hot array, and the test of the index.
pub struct Assembler<'a> {
    specification: &'a Specification<'a>,
    model: &'a CostModel,
    is_of_bytes: bool,
    tests_the_index: bool,
    hot: Option<Hot>,
    expressions: Option<Expressions>,
}

/// Values that are source code. They stand in an array of their own, which the look-up reads last.
#[derive(Clone, Copy)]
struct Expressions {
    /// The number of distinct expressions.
    count: usize,
    /// The size of one expression in bytes, unless only the compiler knows it.
    bytes: Option<usize>,
}

/// What a look-up stores.
struct Data {
    /// The size in bytes of the look-up's arrays of numbers.
    bytes: usize,
    expressions: usize,
}

struct Hot {
    array: Arc<Array>,
    /// The cost of a function that has nothing but the hot array.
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
        let expressions = Expressions::of(specification, options.target);
        let tests_the_index = options.tests_the_index;
        Self { specification, model, is_of_bytes, tests_the_index, hot, expressions }
    }

    /// What the test of the index gives, if a step may leave the end of the table to it.
    pub fn past_the_end(&self) -> Option<i64> {
        let is_a_list = self.specification.table.columns.is_none();
        match self.specification.otherwise() {
            Otherwise::Value(value) if is_a_list && self.tests_the_index => Some(value as i64),
            _ => None,
        }
    }

    /// A candidate for each of `layouts`.
    pub fn all(&self, layouts: &[&Layout], values: &[i64]) -> Vec<Candidate> {
        let (_, filled) = Filled::all(layouts, values.into(), self.past_the_end());
        filled.iter().map(|filled| self.packed(filled)).collect()
    }

    /// The candidate that is a plain array of the narrowest integer type, or of the expressions
    /// themselves. Every index of it is as quick as a hot one.
    pub fn plain(&self, values: &[i64]) -> Candidate {
        let bits = self.specification.signedness().range(values).int().bits;
        let filled = Filled::Leaf { leaf: Leaf::plain(bits), values: values.into() };
        let look_up = self.look_up(&filled, None);
        let (data, contents) = match self.expressions {
            Some(_) => (Data { bytes: 0, expressions: values.len() }, None),
            None => (Data { bytes: look_up.data_bytes(), expressions: 0 }, filled.describe()),
        };
        let contents = contents.unwrap_or(format!("{} as they were written", values.len()));
        let code = self.cost_of_the_code(&look_up);
        let description = format!("a plain array, {contents}");
        Candidate { is_plain: true, ..self.candidate(look_up, code, &data, description) }
    }

    fn packed(&self, filled: &Filled) -> Candidate {
        let look_up = self.look_up(filled, self.hot.as_ref());
        let mut code = self.cost_of_the_code(&look_up);
        let mut data = Data { bytes: look_up.data_bytes(), expressions: 0 };
        let mut description = filled.describe().unwrap_or("one value".into());
        if let Some(expressions) = self.expressions {
            code = code + expressions.cost_of_reading(self.model);
            data.expressions = expressions.count;
        }
        if let Some(Hot { array, .. }) = &self.hot {
            code.loads = code.loads.max(1);
            description =
                format!("a plain array for {} hot indices, then {description}", array.len);
            if self.are_hot_values_expressions() {
                data.bytes -= array.bytes();
                data.expressions += array.len;
            }
        }
        self.candidate(look_up, code, &data, description)
    }

    /// The estimate for a function that has only the hot array, if the options ask for one.
    pub fn hot_alone(&self) -> Option<Estimate> {
        let Hot { array, cost } = self.hot.as_ref()?;
        let data = match self.are_hot_values_expressions() {
            true => Data { bytes: 0, expressions: array.len },
            false => Data { bytes: array.bytes(), expressions: 0 },
        };
        let (alone, code) =
            (LookUp::new(&Expr::index(), 1), cost.without(self.cost_of_data(array.bytes())));
        Some(self.candidate(alone, code, &data, String::new()).estimate)
    }

    /// Whether the hot array holds expressions in place of their numbers. An array that must be
    /// bytes cannot.
    pub fn are_hot_values_expressions(&self) -> bool {
        self.expressions.is_some() && !self.is_of_bytes
    }

    fn look_up(&self, filled: &Filled, hot: Option<&Hot>) -> LookUp {
        let mut shape = self.specification.table.shape();
        if let Filled::Split { step, .. } = filled {
            shape.live = step.end.map_or(shape.live, |end| end as i128);
        }
        let (arrays, signedness) =
            (&Arrays::new(self.is_of_bytes), self.specification.signedness());
        let value =
            filled.look_up(&shape.index(), Place { path: "", level: 0, signedness, arrays });
        let value = value.within(self.specification.result.range);
        LookUp {
            shape,
            hot: hot.map(|hot| hot.array.clone()),
            first_stage: None,
            otherwise: self.specification.otherwise(),
            graph: Graph::new(&value, &shape.limits(), self.model.target.shifter),
            rolled: None,
        }
    }

    /// The cost of all but the bytes in the arrays. In logic, the arrays are part of the code.
    fn cost_of_the_code(&self, look_up: &LookUp) -> Cost {
        let whole = self.model.whole(look_up, self.specification.index_type);
        whole.without(self.cost_of_data(look_up.data_bytes()))
    }

    fn cost_of_data(&self, bytes: usize) -> Cost {
        Cost::of_data(if self.model.target.is_timed() { bytes } else { 0 })
    }

    fn candidate(
        &self,
        look_up: LookUp,
        code: Cost,
        data: &Data,
        description: String,
    ) -> Candidate {
        let (data_bytes, unsized_values) = match self.expressions.and_then(|it| it.bytes) {
            Some(each) => (data.bytes + each * data.expressions, 0),
            None => (data.bytes, data.expressions),
        };
        let hot = self.hot.as_ref().filter(|_| look_up.hot.is_some());
        let is_timed = self.model.target.is_timed();
        let estimate = Estimate {
            data_bytes,
            unsized_values,
            code_bytes: if is_timed { code.whole_size() } else { 0 },
            luts: (!is_timed).then_some(code.whole_size()),
            cycles: hot.map_or(code, |hot| hot.cost).cycles(),
            cold_cycles: hot.map(|_| code.cycles()),
            loads: code.loads,
        };
        let cost = code + self.cost_of_data(data_bytes + unsized_values);
        Candidate { look_up, cost, description, is_plain: false, is_exact: true, estimate }
    }
}

impl Expressions {
    fn of(specification: &Specification, target: Target) -> Option<Self> {
        let names = specification.table.names.as_ref()?;
        Some(Self { count: names.texts.len(), bytes: names.code.as_ref()?.bytes(target) })
    }

    /// The cost of the load that turns a number into its expression.
    fn cost_of_reading(self, model: &CostModel) -> Cost {
        let bits = 8 * self.bytes.unwrap_or(1).min(8) as u32;
        let array = Arc::new(Array::stand_in("", self.count, bits, Range::of([0, mask(bits)])));
        model.of(&array.at(Expr::index()), self.count as i128).rounded_up()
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
