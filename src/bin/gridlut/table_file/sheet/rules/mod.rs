//! The rules by which a sheet is refused, since it could mean more than one thing. Each is one function,
//! and is stated as `docs/table-files.md` states it. None of them changes what is read.

pub mod heading;
pub mod missing;
pub mod shape;

use crate::diagnostic::Diagnostic;

/// What a rule says of a sheet.
type Verdict<'a> = Result<(), Diagnostic<'a>>;
