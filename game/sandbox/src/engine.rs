//! Sets Rhai up with the limits, and joins it to the host.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;
use rhai::debugger::{DebuggerCommand, DebuggerEvent};
use rhai::{Dynamic, Engine, EvalAltResult, EvalContext, NativeCallContext, Position};

use crate::value::size_of;
use crate::{Api, Host, ScriptError, Value, library, limits};

type Checked<T> = Result<T, Box<EvalAltResult>>;
pub(crate) type Constants = BTreeMap<String, Dynamic>;

pub(crate) const STATE: &str = "state";
/// These would hide code or data from the limits, catch a limit's error, or differ between machines.
const BARRED: [&str; 13] = [
    "eval",
    "Fn",
    "call",
    "curry",
    "this",
    "try",
    "print",
    "debug",
    "is_def_fn",
    "is_def_var",
    "private",
    "**",
    "**=",
];

/// What one run of a script can reach, and what it has used. Rhai carries it as its tag.
pub(crate) struct Run {
    /// None while the constants are worked out.
    host: Option<Arc<Mutex<dyn Host>>>,
    constants: Arc<Constants>,
    items_read: AtomicUsize,
    /// What is being run. Rhai gives only the outermost call as the place where a limit was reached.
    position: Mutex<Position>,
}

/// The script's `state`. The host keeps what is in it.
#[derive(Clone)]
struct State;

impl Run {
    pub fn new(host: Option<Arc<Mutex<dyn Host>>>, constants: Arc<Constants>) -> Arc<Self> {
        Arc::new(Self {
            host,
            constants,
            items_read: AtomicUsize::new(0),
            position: Mutex::default(),
        })
    }

    pub fn error(&self, error: &EvalAltResult) -> ScriptError {
        ScriptError::of_run(error, *self.position.lock())
    }

    fn of(tag: Option<&Dynamic>) -> Checked<Arc<Self>> {
        let run = tag.and_then(|tag| Some(Arc::clone(&*tag.read_lock::<Arc<Self>>()?)));
        run.ok_or_else(|| "the script is not running".into())
    }

    fn count_read(&self, value: &Dynamic) -> Checked<()> {
        let size = size_of(value)?;
        if self.items_read.fetch_add(size, Ordering::Relaxed) + size > limits::ITEMS_READ {
            return Err(format!("this read over {} items of data", limits::ITEMS_READ).into());
        }
        Ok(())
    }
}

pub(crate) fn new_engine(api: &Api) -> Engine {
    let mut engine = Engine::new_raw();
    engine
        .set_max_operations(limits::STEPS)
        .set_max_expr_depths(limits::NESTING, limits::NESTING)
        .set_max_call_levels(limits::CALL_DEPTH)
        .set_max_variables(limits::VARIABLES)
        .set_max_functions(limits::FUNCTIONS)
        .set_max_array_size(limits::ITEMS)
        .set_max_map_size(limits::ITEMS)
        .set_max_string_size(limits::TEXT_BYTES)
        .set_allow_anonymous_fn(false)
        .set_fail_on_invalid_map_property(true);
    for symbol in BARRED {
        engine.disable_symbol(symbol);
    }
    library::register(&mut engine);
    engine.on_var(read_variable);
    engine.register_debugger(
        |_, debugger| debugger,
        |context, event, _, _, position| {
            if matches!(event, DebuggerEvent::Start | DebuggerEvent::Step) && !position.is_none() {
                *Run::of(Some(context.tag()))?.position.lock() = position;
            }
            Ok(DebuggerCommand::StepInto)
        },
    );
    engine
        .register_type_with_name::<State>(STATE)
        .register_indexer_get(|context: NativeCallContext, _: &mut State, key: &str| {
            ask_host(&context, |host| Ok(host.get(key)))
        })
        .register_indexer_set(
            |context: NativeCallContext, _: &mut State, key: &str, value: Dynamic| {
                ask_host(&context, |host| {
                    host.set(key, Value::from_script(&value)?).map(Value::from)
                })
                .map(drop)
            },
        );
    for (index, function) in api.functions.iter().enumerate() {
        let any = vec![TypeId::of::<Dynamic>(); function.parameters.len()];
        engine.register_raw_fn(function.name, any, move |context, arguments| {
            let arguments = arguments.iter().map(|it| Value::from_script(it));
            let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
            ask_host(&context, |host| host.call(index, &arguments))
        });
    }
    engine
}

fn ask_host(
    context: &NativeCallContext,
    ask: impl FnOnce(&mut dyn Host) -> Result<Value, String>,
) -> Checked<Dynamic> {
    let run = Run::of(context.tag())?;
    let host = run.host.as_ref().ok_or("only a function can call this")?;
    let answer = ask(&mut *host.lock())?.into_script();
    run.count_read(&answer)?;
    Ok(answer)
}

/// Counts each read of a variable, and lets every function see `state` and the constants.
fn read_variable(name: &str, _: usize, mut context: EvalContext) -> Checked<Option<Dynamic>> {
    let run = Run::of(Some(context.tag()))?;
    if let Some(local) = context.scope().get(name) {
        run.count_read(local).map(|()| None)
    } else if let Some(constant) = run.constants.get(name) {
        run.count_read(constant).map(|()| Some(constant.clone()))
    } else if name == STATE {
        // What this returns cannot be assigned to, so it goes into the scope.
        context.scope_mut().push(STATE, State);
        Ok(None)
    } else {
        Err(EvalAltResult::ErrorVariableNotFound(name.to_owned(), Position::NONE).into())
    }
}
