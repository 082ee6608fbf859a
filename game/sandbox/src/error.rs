//! Why a script was refused or stopped, in words for whoever wrote it.

use rhai::{EvalAltResult, LexError, ParseError, ParseErrorType, Position};

use crate::limits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptError {
    /// From 1. None if the fault is in the script as a whole.
    pub line: Option<u16>,
    /// It may quote the script, so it is not yet safe to print.
    pub message: String,
}

impl ScriptError {
    pub fn whole(message: impl Into<String>) -> Self {
        Self { line: None, message: message.into() }
    }

    pub(crate) fn at(position: Position, message: impl Into<String>) -> Self {
        Self { line: position.line().and_then(|it| it.try_into().ok()), message: message.into() }
    }
}

impl std::fmt::Display for ScriptError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for ScriptError {}

impl From<ParseError> for ScriptError {
    fn from(ParseError(kind, position): ParseError) -> Self {
        let message = match *kind {
            ParseErrorType::ExprTooDeep => {
                "this is nested too deeply: move part of it into a function".to_owned()
            }
            ParseErrorType::VariableUndefined(name) => format!("nothing is called {name}"),
            ParseErrorType::Reserved(word) if word == "null" || word == "nil" => {
                format!("write () for {word}")
            }
            ParseErrorType::BadInput(LexError::MalformedChar(_)) => {
                "text goes in \"double quotes\" or `backticks`".to_owned()
            }
            ParseErrorType::MissingToken(token, _) if token == ";" => {
                "a ; is missing. Or else: a function starts with fn, and a record with #{"
                    .to_owned()
            }
            ParseErrorType::Reserved(word) => format!("{word} cannot be used in a script"),
            ParseErrorType::TooManyFunctions => {
                format!("a script can have at most {} functions", limits::FUNCTIONS)
            }
            kind => kind.to_string(),
        };
        Self::at(position, message)
    }
}

impl ScriptError {
    /// `reached` is how far the script had come.
    pub(crate) fn of_run(error: &EvalAltResult, reached: Position) -> Self {
        let error = error.unwrap_inner();
        let is_placed = !error.is_system_exception() && !error.position().is_none();
        let position = if is_placed { error.position() } else { reached };
        let message = match error {
            EvalAltResult::ErrorRuntime(what, _) => what.to_string(),
            EvalAltResult::ErrorTooManyOperations(_) => {
                format!("this took over {} steps: is a loop endless?", limits::STEPS)
            }
            EvalAltResult::ErrorStackOverflow(_) => {
                format!("functions call each other over {} deep", limits::CALL_DEPTH)
            }
            EvalAltResult::ErrorDataTooLarge(..) => format!(
                "a value can hold at most {} items and {} bytes of text",
                limits::ITEMS,
                limits::TEXT_BYTES
            ),
            EvalAltResult::ErrorTooManyVariables(_) => {
                format!("a function can have at most {} variables", limits::VARIABLES)
            }
            EvalAltResult::ErrorPropertyNotFound(name, _) => format!("this has no field {name}"),
            EvalAltResult::ErrorDotExpr(..) => {
                "only a record has fields. This may be (), such as an empty seat, or a list"
                    .to_owned()
            }
            EvalAltResult::ErrorMismatchDataType(wanted, ..) if wanted == "string" => {
                "a record's key is text, so write a number as `${number}`".to_owned()
            }
            EvalAltResult::ErrorFunctionNotFound(call, _)
                if call.contains("((),") || call.ends_with(" ())") =>
            {
                format!("{call} has (), which is nothing: was a value never set?")
            }
            EvalAltResult::ErrorFunctionNotFound(call, _) => {
                format!("{call} cannot be done with values of these kinds")
            }
            other => other.to_string().replace(&format!(" ({})", other.position()), ""),
        };
        Self::at(position, message)
    }
}
