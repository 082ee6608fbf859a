//! A value in a script's `state`, as bytes. Saves and recordings hold these.

use bolo_sandbox::{Value, limits};

use crate::wire::{self, Bits, Malformed, Packed, Reader, Writer};

pub(super) fn pack(value: &Value) -> Vec<u8> {
    let mut writer = Writer::default();
    write(value, &mut writer);
    writer.finish()
}

pub(super) fn unpack(bytes: &[u8]) -> Result<Value, Malformed> {
    read(&mut Reader::new(bytes), 0)
}

fn write(value: &Value, writer: &mut Writer) {
    let text = |text: &str| text.as_bytes().to_vec();
    match value {
        Value::Nothing => Bits::<3>(0).pack(writer),
        Value::Bool(flag) => (Bits::<3>(1), *flag).pack(writer),
        &Value::Whole(whole) => match i32::try_from(whole) {
            Ok(short) => (Bits::<3>(2), short).pack(writer),
            Err(_) => (Bits::<3>(3), whole as u64).pack(writer),
        },
        Value::Decimal(decimal) => (Bits::<3>(4), decimal.to_bits()).pack(writer),
        Value::Text(words) => (Bits::<3>(5), text(words)).pack(writer),
        Value::List(list) => {
            (Bits::<3>(6), wire::Count(list.len() as u32)).pack(writer);
            list.iter().for_each(|item| write(item, writer));
        }
        Value::Record(fields) => {
            (Bits::<3>(7), wire::Count(fields.len() as u32)).pack(writer);
            for (name, field) in fields {
                text(name).pack(writer);
                write(field, writer);
            }
        }
    }
}

fn read(reader: &mut Reader, depth: usize) -> Result<Value, Malformed> {
    let text = |reader: &mut Reader| String::from_utf8(Vec::unpack(reader)?).map_err(|_| Malformed);
    Ok(match Bits::<3>::unpack(reader)?.0 {
        _ if depth > limits::VALUE_DEPTH => return Err(Malformed),
        0 => Value::Nothing,
        1 => bool::unpack(reader)?.into(),
        2 => i32::unpack(reader)?.into(),
        3 => Value::Whole(u64::unpack(reader)? as i64),
        4 => Value::Decimal(
            Some(f64::from_bits(u64::unpack(reader)?))
                .filter(|it| it.is_finite())
                .ok_or(Malformed)?,
        ),
        5 => text(reader)?.into(),
        6 => Value::List(
            (0..wire::Count::unpack(reader)?.0)
                .map(|_| read(reader, depth + 1))
                .collect::<Result<_, _>>()?,
        ),
        _ => {
            let count = wire::Count::unpack(reader)?.0;
            let fields = (0..count).map(|_| Ok((text(reader)?.into(), read(reader, depth + 1)?)));
            Value::Record(fields.collect::<Result<_, _>>()?)
        }
    })
}

#[test]
fn every_kind_of_value_comes_back_and_one_nested_too_deeply_does_not() {
    let numbers = Value::from_iter([0, -1, i32::MIN.into(), i32::MAX.into(), i64::MIN]);
    let value = Value::record([
        ("numbers", numbers),
        (
            "others",
            Value::List(vec![Value::Nothing, true.into(), Value::Decimal(-0.5), "é".into()]),
        ),
    ]);
    assert_eq!(unpack(&pack(&value)), Ok(value));
    assert_eq!(pack(&Value::from_iter([1, -2])), [0b1100_1000, 0b1010_1001, 0b0101_1111]);
    let deep = (0..=limits::VALUE_DEPTH).fold(Value::Nothing, |inner, _| Value::List(vec![inner]));
    assert_eq!(unpack(&pack(&deep)), Err(Malformed));
}
