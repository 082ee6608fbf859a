//! Where a password may come from.

/// The environment variable that may hold a password. Brains are not given it.
pub const PASSWORD_VARIABLE: &str = "BOLO_PASSWORD";
