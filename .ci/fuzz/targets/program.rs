// The program is no library, so a target includes its modules, under the names that they expect.

#[path = "../../../src/bin/gridlut"]
#[allow(dead_code, unused_imports)]
mod program {
    pub mod console;
    pub mod error;
    pub mod input;
    pub mod judge;
    pub mod puzzle;
    pub mod random;
    pub mod sys;
    pub mod text;
}
use program::*;
