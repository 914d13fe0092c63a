// The program is no library, so a target includes its modules, under the names that they expect.

#[path = "../../../src/bin/gridlut"]
#[allow(dead_code, unused_imports)]
mod program {
    pub mod console;
    pub mod diagnostic;
    pub mod error;
    pub mod input;
    pub mod judge;
    pub mod puzzle;
    pub mod random;
    pub mod sys;
    pub mod table_file;
    pub mod text;
    pub mod tokens;
}
#[allow(unused_imports)]
use {gridlut::pack, program::*};
