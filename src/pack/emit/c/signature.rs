//! The types that a look-up takes and returns in C, and how it is declared.

use super::{Function, Role, spelling};
use crate::pack::ir::Type;
use alloc::{format, string::String, vec::Vec};

impl Function<'_> {
    /// Whether the parameters are `unsigned`, since a narrower type would truncate a caller's index.
    pub(super) fn takes_unsigned(&self) -> bool {
        let is_narrow = matches!(self.index_type(), Type::U8 | Type::U16);
        self.signature.index.is_none() && is_narrow && !self.look_up.index_shape().fills(None)
    }

    /// The greatest value that a parameter can have.
    pub(super) fn greatest_index(&self) -> i128 {
        if self.takes_unsigned() { Type::U32 } else { self.index_type() }.int().range().max
    }

    pub(super) fn c_result_type(&self) -> String {
        if let Some(names) = self.names {
            return self.c_type_of(names);
        }
        self.signature.declared.map_or_else(|| spelling(self.result_type()), String::from)
    }

    /// The parameter list, without its brackets.
    pub(super) fn c_parameters(&self) -> String {
        let index =
            if self.takes_unsigned() { "unsigned".into() } else { spelling(self.index_type()) };
        let declare = |name| format!("{index} {name}");
        self.signature.parameters.iter().map(declare).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn c_signature(&self) -> String {
        format!("{} {}({})", self.c_result_type(), self.name, self.c_parameters())
    }

    /// Whether other files of the program can call this function.
    pub(super) fn is_external(&self) -> bool {
        self.c.is_external && self.role != Role::FirstStage
    }

    /// The keywords before a function's type, which make it local to its file and allow it to go
    /// unused.
    pub fn c_linkage(&self) -> String {
        match self.c.includes_of_a_program {
            Some(_) => "static".into(),
            None if self.c.is_external => "static".into(),
            None if self.c.has_an_inline_macro => format!("static {}_INLINE", self.macro_prefix()),
            None => "static inline".into(),
        }
    }
}

pub fn prototype(signature: &str) -> String {
    format!("#ifdef __cplusplus\nextern \"C\"\n#endif\n{signature};\n")
}
