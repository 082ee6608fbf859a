//! What a script may use. Each is counted, never timed, so it fails at the same place everywhere.

pub const SOURCE_BYTES: usize = 16 * 1024;
/// Of brackets, blocks and operators in the source. A block counts for about three.
pub const NESTING: usize = 48;
/// Of the script's own functions calling each other.
pub const CALL_DEPTH: usize = 8;
/// Steps of the interpreter, in one run of a handler.
pub const STEPS: u64 = 20_000;
pub const VARIABLES: usize = 64;
pub const FUNCTIONS: usize = 64;
/// In one list or record, with all that is nested in it.
pub const ITEMS: usize = 512;
/// The same for text.
pub const TEXT_BYTES: usize = 4096;
/// Of lists and records inside each other.
pub const VALUE_DEPTH: usize = 6;
/// In all the values that one run reads. Rhai has no limit on total memory, but a script can keep
/// only what it has made in its steps or copied by reading, so this is one.
pub const ITEMS_READ: usize = 50_000;
