// The program is no library, so a target includes its modules, under the names that they expect.

extern crate alloc;

#[path = "../../../src/bin/gridlut"]
#[allow(dead_code, unused_imports)]
mod program {
    pub mod console;
    pub mod error;
    pub mod input;
    pub mod judge;
    #[path = "../../pack/mod.rs"]
    pub mod pack;
    pub mod puzzle;
    pub mod random;
    pub mod diagnostic;
    pub mod sys;
    pub mod table_file;
    pub mod text;
}
use program::*;
