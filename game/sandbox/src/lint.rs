//! Finds the mistakes that Rhai would find only on reaching them.

use rhai::{
    AST, ASTFlags, ASTNode, Expr, FnCallExpr, Position, ScriptFuncDef, ScriptFuncPayload, Stmt,
};

use crate::{Api, Handler, ScriptError, Value, library, limits};

type Checked = Result<(), ScriptError>;

const HANDLER_PREFIX: &str = "on_";
/// Rhai walks a `switch` arm once for each of its values, so nested ones multiply.
const MOST_VISITS: usize = 4 * limits::SOURCE_BYTES;

/// Gives the mistake that is nearest the top.
pub(crate) fn check(ast: &AST, api: &Api) -> Checked {
    let mut mistakes =
        Vec::from_iter(ast.statements().iter().filter_map(|it| check_outermost(it).err()));
    let mut visits = 0;
    for function in ast.iter_fn_def() {
        let ScriptFuncPayload::Statements(body) = &function.body;
        let handler = api.handlers.iter().find(|handler| handler.name == function.name);
        mistakes.extend(check_signature(function, handler, api, body.position()).err());
        let event = handler.zip(function.params.first());
        let mut visit = |path: &[ASTNode]| {
            let checked = match path.last() {
                // Rhai reuses the first one's place, which `state` may have moved since.
                Some(ASTNode::Stmt(Stmt::Var(variable, _, at))) if variable.2.is_some() => {
                    let name = &variable.0.name;
                    Err(ScriptError::at(*at, format!("{name} exists already, so leave out let")))
                }
                Some(
                    ASTNode::Stmt(Stmt::FnCall(call, at)) | ASTNode::Expr(Expr::FnCall(call, at)),
                ) => check_call(call, *at, ast, api),
                Some(ASTNode::Expr(Expr::MethodCall(call, at))) => check_method(call, *at, api),
                Some(ASTNode::Expr(Expr::Dot(dot, ..))) => match (&dot.lhs, event) {
                    (Expr::Variable(variable, ..), Some((handler, name)))
                        if variable.1 == *name =>
                    {
                        check_field(&dot.rhs, handler)
                    }
                    _ => Ok(()),
                },
                _ => Ok(()),
            };
            mistakes.extend(checked.err());
            visits += 1;
            visits <= MOST_VISITS
        };
        for statement in body.statements() {
            if !statement.walk(&mut Vec::new(), &mut visit) {
                return Err(ScriptError::at(statement.position(), "this has too many cases"));
            }
        }
    }
    mistakes.into_iter().min_by_key(|it| it.line).map_or(Ok(()), Err)
}

fn check_outermost(statement: &Stmt) -> Checked {
    match statement {
        Stmt::Var(_, flags, _) if flags.contains(ASTFlags::CONSTANT) => Ok(()),
        Stmt::Noop(_) => Ok(()),
        _ => Err(ScriptError::at(
            statement.position(),
            "only const and fn can be outside a function. Keep what changes in state",
        )),
    }
}

fn check_signature(
    function: &ScriptFuncDef,
    handler: Option<&Handler>,
    api: &Api,
    at: Position,
) -> Checked {
    let name = function.name.as_str();
    let message = match handler {
        Some(handler) => match (handler.fields, function.params.len()) {
            ([], 0) | ([_, ..], 1) => return Ok(()),
            ([], _) => format!("write {name}(), with nothing in the brackets"),
            _ => format!("write {name}(event), with one name in the brackets"),
        },
        None if name.starts_with(HANDLER_PREFIX) => {
            let known = api.handlers.iter().map(|it| it.name.trim_start_matches(HANDLER_PREFIX));
            format!("{name} is no event. They are {}", Vec::from_iter(known).join(", "))
        }
        None if api.functions.iter().any(|it| it.name == name)
            || library::NAMES.contains(&name) =>
        {
            format!("{name} is built in, so give your function another name")
        }
        None => return Ok(()),
    };
    Err(ScriptError::at(at, message))
}

fn check_call(call: &FnCallExpr, at: Position, ast: &AST, api: &Api) -> Checked {
    let (name, count) = (call.name.as_str(), call.args.len());
    if call.is_operator_call() || name == "type_of" || library::NAMES.contains(&name) {
        return Ok(());
    }
    let built_in = || api.functions.iter().filter(|it| it.name == name);
    if let Some(function) = built_in().find(|it| it.parameters.len() == count) {
        for ((parameter, check), argument) in function.parameters.iter().zip(&call.args) {
            let Some(literal) = argument.get_literal_value(None) else { continue };
            let checked = Value::from_script(&literal).and_then(|it| check(&it));
            checked.map_err(|why| ScriptError::at(at, format!("{name}: {parameter} {why}")))?;
        }
        return Ok(());
    }
    let own = ast.iter_functions().filter(|it| it.name == name).map(|it| it.params);
    let built_in = built_in().map(|it| it.parameters.iter().map(|it| it.0).collect());
    let mut forms: Vec<Vec<&str>> = built_in.chain(own).collect();
    if forms.iter().any(|form| form.len() == count) {
        return Ok(());
    }
    forms.sort_by_key(Vec::len);
    let forms = Vec::from_iter(forms.iter().map(|form| format!("{name}({})", form.join(", "))));
    Err(ScriptError::at(
        at,
        match forms.is_empty() {
            true => format!("there is no function {name}"),
            false => format!("write {}", forms.join(" or ")),
        },
    ))
}

/// Rhai lets a built-in function's first argument stand before it, as in `list.len()`.
fn check_method(call: &FnCallExpr, at: Position, api: &Api) -> Checked {
    let name = call.name.as_str();
    let is_known = name == "type_of"
        || library::NAMES.contains(&name)
        || api.functions.iter().any(|it| it.name == name);
    if is_known { Ok(()) } else { Err(ScriptError::at(at, format!("there is no method {name}"))) }
}

fn check_field(access: &Expr, handler: &Handler) -> Checked {
    match access {
        Expr::Dot(chain, ..) | Expr::Index(chain, ..) => check_field(&chain.lhs, handler),
        Expr::Property(property, at) if !handler.fields.contains(&property.2.as_str()) => {
            let (name, fields) = (&property.2, handler.fields.join(", "));
            Err(ScriptError::at(*at, format!("this event has no {name}. It has {fields}")))
        }
        _ => Ok(()),
    }
}
