//! The few built-in functions that scripts have. Rhai's own library is left out, since parts of it
//! loop or allocate without being counted.

use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, Engine, EvalAltResult, ImmutableString, Map};

use crate::Value;

type Checked<T> = Result<T, Box<EvalAltResult>>;

pub(crate) const NAMES: [&str; 11] = [
    "abs",
    "min",
    "max",
    "round",
    "len",
    "is_empty",
    "contains",
    "push",
    "pop",
    "keys",
    "to_string",
];

pub(crate) fn register(engine: &mut Engine) {
    engine
        .register_iterator::<Range<i64>>()
        .register_iterator::<RangeInclusive<i64>>()
        .register_iterator::<Array>()
        .register_fn("!", |flag: bool| !flag)
        .register_fn("-", i64::saturating_neg)
        .register_fn("-", |number: f64| -number)
        .register_fn("abs", i64::saturating_abs)
        .register_fn("min", <i64 as Ord>::min)
        .register_fn("max", <i64 as Ord>::max)
        .register_fn("round", |number: f64| number.round() as i64)
        .register_fn("len", |list: Array| list.len() as i64)
        .register_fn("is_empty", |list: Array| list.is_empty())
        .register_fn("contains", contains)
        .register_fn("push", |list: &mut Array, item: Dynamic| list.push(item))
        .register_fn("pop", |list: &mut Array| list.pop().unwrap_or_default())
        .register_fn("contains", |record: Map, name: &str| record.contains_key(name))
        .register_fn("keys", |record: Map| Array::from_iter(record.into_keys().map(Dynamic::from)))
        .register_fn("to_string", |value: Dynamic| value.to_string())
        .register_fn("+", |text: ImmutableString, number: i64| format!("{text}{number}"))
        .register_fn("+", |number: i64, text: ImmutableString| format!("{number}{text}"));
}

fn contains(list: Array, wanted: Dynamic) -> Checked<bool> {
    let wanted = Value::from_script(&wanted)?;
    Ok(list.iter().any(|item| Value::from_script(item).is_ok_and(|it| it == wanted)))
}
