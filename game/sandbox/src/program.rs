//! A script that has been read and checked, and running its handlers.

use std::sync::Arc;

use parking_lot::Mutex;
use rhai::{AST, CallFnOptions, Dynamic, Engine, Scope};

use crate::engine::{Constants, Run, STATE, new_engine};
use crate::{Api, Host, ScriptError, Value, limits, lint};

pub struct Program {
    engine: Engine,
    ast: AST,
    constants: Arc<Constants>,
}

impl Program {
    pub fn compile(source: &str, api: &Api) -> Result<Self, ScriptError> {
        if source.len() > limits::SOURCE_BYTES {
            let lines = source.bytes().take(limits::SOURCE_BYTES).filter(|&it| it == b'\n').count();
            let message = format!("a script can be at most {} bytes long", limits::SOURCE_BYTES);
            return Err(ScriptError { line: (lines + 1).try_into().ok(), message });
        }
        let mut engine = new_engine(api);
        let (ast, mut scope) = (engine.compile(source)?, Scope::new());
        lint::check(&ast, api)?;
        let run = Run::new(None, Arc::default());
        engine.set_default_tag(Dynamic::from(Arc::clone(&run)));
        engine.run_ast_with_scope(&mut scope, &ast).map_err(|error| run.error(&error))?;
        let constants = scope.iter().map(|(name, _, value)| (name.to_owned(), value)).collect();
        // Now that the constants are known, any other name that is not declared is a mistake.
        scope.push(STATE, ());
        engine.set_strict_variables(true).compile_with_scope(&scope, source)?;
        Ok(Self { engine, ast, constants: Arc::new(constants) })
    }

    pub fn has_handler(&self, name: &str) -> bool {
        self.ast.iter_functions().any(|function| function.name == name)
    }

    /// `Nothing` if the script has none of this name.
    pub fn constant(&self, name: &str) -> Value {
        self.constants.get(name).and_then(|it| Value::from_script(it).ok()).unwrap_or_default()
    }

    /// The line on which a constant is declared.
    pub fn line_of(&self, constant: &str) -> Option<u16> {
        let declares =
            |it: &&rhai::Stmt| matches!(it, rhai::Stmt::Var(var, ..) if var.0.name == constant);
        ScriptError::at(self.ast.statements().iter().find(declares)?.position(), "").line
    }

    /// Runs a handler, if the script has it, and gives the host back.
    pub fn run<H: Host>(
        &self,
        handler: &str,
        event: Option<Value>,
        host: H,
    ) -> Result<H, ScriptError> {
        let host = Arc::new(Mutex::new(host));
        if self.has_handler(handler) {
            let run = Run::new(Some(host.clone()), Arc::clone(&self.constants));
            let options = CallFnOptions::new().eval_ast(false).with_tag(Arc::clone(&run));
            let (scope, event) = (&mut Scope::new(), Vec::from_iter(event.map(Value::into_script)));
            let result = self
                .engine
                .call_fn_with_options::<Dynamic>(options, scope, &self.ast, handler, event);
            result.map(drop).map_err(|error| run.error(&error))?;
        }
        let host = Arc::into_inner(host).map(Mutex::into_inner);
        host.ok_or_else(|| ScriptError::whole("the interpreter did not finish"))
    }
}
