//! Runs a stranger's [Rhai](https://rhai.rs) script with bounded work and memory. It knows no tanks.
//!
//! A script is a set of handlers. It can call only the functions of its [`Api`], which its [`Host`]
//! answers, and keeps nothing between calls but what the host keeps for it. The same source, event
//! and answers give the same result on every machine.

mod engine;
mod error;
mod library;
pub mod limits;
mod lint;
mod program;
#[cfg(test)]
mod tests;
mod value;

pub use error::ScriptError;
pub use program::Program;
pub use value::Value;

/// Says what is wrong with an argument, if anything is.
pub type ArgumentCheck = fn(&Value) -> Result<(), String>;

/// All that a script can hear and call.
pub struct Api {
    pub handlers: &'static [Handler],
    pub functions: &'static [Function],
}

/// A function that a script may define. It takes one record, or nothing if that has no fields.
pub struct Handler {
    pub name: &'static str,
    pub fields: &'static [&'static str],
}

/// A function that a script may call. Several can share a name, with different numbers of parameters.
pub struct Function {
    pub name: &'static str,
    /// Each has a name, and a check that is made early on an argument that is a literal.
    pub parameters: &'static [(&'static str, ArgumentCheck)],
}

/// Answers one run of a handler. An error stops the script, and is shown with its line.
pub trait Host: Send + 'static {
    /// `function` is an index into [`Api::functions`].
    fn call(&mut self, function: usize, arguments: &[Value]) -> Result<Value, String>;
    /// Reads `state.key`.
    fn get(&mut self, key: &str) -> Value;
    fn set(&mut self, key: &str, value: Value) -> Result<(), String>;
}
