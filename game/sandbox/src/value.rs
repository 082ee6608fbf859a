//! The values that pass between a script and its host.

use std::borrow::Cow;

use rhai::{Array, Dynamic, ImmutableString, Map};

use crate::limits;

/// Text counts as one item for every so many bytes.
const BYTES_AN_ITEM: usize = 16;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    /// `()` in a script.
    #[default]
    Nothing,
    Bool(bool),
    Whole(i64),
    /// Always finite.
    Decimal(f64),
    Text(String),
    List(Vec<Value>),
    Record(Vec<(Cow<'static, str>, Value)>),
}

impl Value {
    pub fn record<const N: usize>(fields: [(&'static str, Self); N]) -> Self {
        Self::Record(fields.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }

    pub(crate) fn from_script(value: &Dynamic) -> Result<Self, String> {
        size_of(value)?;
        Self::convert(value)
    }

    fn convert(value: &Dynamic) -> Result<Self, String> {
        Ok(if value.is_unit() {
            Self::Nothing
        } else if let Ok(flag) = value.as_bool() {
            Self::Bool(flag)
        } else if let Ok(whole) = value.as_int() {
            Self::Whole(whole)
        } else if let Some(decimal) = value.as_float().ok().filter(|it| it.is_finite()) {
            Self::Decimal(decimal)
        } else if value.is_string() || value.is_char() {
            Self::Text(value.to_string())
        } else if let Some(list) = value.read_lock::<Array>() {
            Self::List(list.iter().map(Self::convert).collect::<Result<_, _>>()?)
        } else if let Some(record) = value.read_lock::<Map>() {
            let fields =
                record.iter().map(|(name, it)| Ok((name.to_string().into(), Self::convert(it)?)));
            Self::Record(fields.collect::<Result<_, String>>()?)
        } else {
            return Err(
                "only numbers, text, true, false, (), lists and records can be passed on".into()
            );
        })
    }

    pub(crate) fn into_script(self) -> Dynamic {
        match self {
            Self::Nothing => Dynamic::UNIT,
            Self::Bool(flag) => flag.into(),
            Self::Whole(whole) => whole.into(),
            Self::Decimal(decimal) => decimal.into(),
            Self::Text(text) => text.into(),
            Self::List(list) => {
                Dynamic::from_array(list.into_iter().map(Self::into_script).collect())
            }
            Self::Record(fields) => Dynamic::from_map(
                fields
                    .into_iter()
                    .map(|(name, it)| (name.as_ref().into(), it.into_script()))
                    .collect(),
            ),
        }
    }
}

/// In items. It fails on a value that is nested too deeply to copy, print or drop safely.
pub(crate) fn size_of(value: &Dynamic) -> Result<usize, String> {
    size_at_depth(value, 0).ok_or_else(|| {
        format!("lists and records can be inside each other at most {} deep", limits::VALUE_DEPTH)
    })
}

fn size_at_depth(value: &Dynamic, depth: usize) -> Option<usize> {
    let inner = |item| size_at_depth(item, depth + 1);
    let contents = if depth > limits::VALUE_DEPTH {
        return None;
    } else if let Some(list) = value.read_lock::<Array>() {
        list.iter().map(inner).sum::<Option<usize>>()?
    } else if let Some(record) = value.read_lock::<Map>() {
        let field = |(name, it): (&rhai::Identifier, _)| {
            Some(name.len() / BYTES_AN_ITEM + size_at_depth(it, depth + 1)?)
        };
        record.iter().map(field).sum::<Option<usize>>()?
    } else {
        value.read_lock::<ImmutableString>().map_or(0, |text| text.len() / BYTES_AN_ITEM)
    };
    Some(1 + contents)
}

/// The items of a list or a record that a message quotes.
const MOST_SHOWN: usize = 4;

/// As a script would write it, for an error.
impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Nothing => f.write_str("()"),
            Self::Bool(flag) => flag.fmt(f),
            Self::Whole(whole) => whole.fmt(f),
            Self::Decimal(decimal) => write!(f, "{decimal:?}"),
            Self::Text(text) => write!(f, "\"{text:.24}\""),
            Self::List(items) if items.len() <= MOST_SHOWN => {
                write!(f, "[{}]", Vec::from_iter(items.iter().map(Self::to_string)).join(", "))
            }
            Self::Record(fields) if fields.len() <= MOST_SHOWN => {
                let fields = fields.iter().map(|(key, value)| format!("{key}: {value}"));
                write!(f, "#{{ {} }}", Vec::from_iter(fields).join(", "))
            }
            Self::List(_) => f.write_str("a list"),
            Self::Record(_) => f.write_str("a record"),
        }
    }
}

macro_rules! value_from {
    ($($kind:ty => $variant:ident),*) => {$(
        impl From<$kind> for Value {
            fn from(value: $kind) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from!(bool => Bool, u8 => Whole, u32 => Whole, i32 => Whole, i64 => Whole, &str => Text, String => Text);

impl From<()> for Value {
    fn from((): ()) -> Self {
        Self::Nothing
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nothing, T::into)
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(T::into).collect())
    }
}
