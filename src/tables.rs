//! The generated tables. The `gridlut` command exports them; they are no part of the API.

include!(concat!(env!("OUT_DIR"), "/firenet_compact.rs"));
include!(concat!(env!("OUT_DIR"), "/fridge_compact.rs"));

#[cfg(not(target_pointer_width = "16"))]
include!(concat!(env!("OUT_DIR"), "/firenet_counts.rs"));
#[cfg(not(target_pointer_width = "16"))]
include!(concat!(env!("OUT_DIR"), "/firenet_placements.rs"));
#[cfg(not(target_pointer_width = "16"))]
include!(concat!(env!("OUT_DIR"), "/fridge_switches.rs"));
