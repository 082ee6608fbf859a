//! Bit packing, and the macros that give each wire type one definition for reading and writing.

use bitstream_io::{BigEndian, BitRead, BitReader, BitWrite, BitWriter};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Malformed;

pub(crate) trait Packed: Sized {
    fn pack(&self, writer: &mut Writer);
    fn unpack(reader: &mut Reader) -> Result<Self, Malformed>;

    fn packed_bits(&self) -> usize {
        let mut writer = Writer { stream: None, written: 0 };
        self.pack(&mut writer);
        writer.written
    }
}

pub(crate) struct Writer {
    /// None if it only counts.
    stream: Option<BitWriter<Vec<u8>, BigEndian>>,
    written: usize,
}

impl Default for Writer {
    fn default() -> Self {
        Self { stream: Some(BitWriter::new(Vec::with_capacity(64))), written: 0 }
    }
}

impl Writer {
    /// The low `width` bits of `value`.
    pub(crate) fn bits(&mut self, width: u32, value: impl Into<u64>) {
        let low = value.into() & u64::MAX.unbounded_shr(u64::BITS - width);
        // The value fits and a vector takes any amount, so this cannot fail.
        let _ = self.stream.as_mut().map(|stream| stream.write_var(width, low));
        self.written += width as usize;
    }

    /// Exp-Golomb: any number, in `order + 1` bits if it is under `2^order`, and two more a doubling.
    pub(crate) fn golomb(&mut self, order: u32, value: u32) {
        let shifted = u64::from(value) + (1 << order);
        self.bits(shifted.ilog2() - order, 0u8);
        self.bits(shifted.ilog2() + 1, shifted);
    }

    /// Pads with ones, which never spell a whole opcode in under a byte.
    pub(crate) fn finish(mut self) -> Vec<u8> {
        self.bits((self.written.next_multiple_of(8) - self.written) as u32, u8::MAX);
        self.stream.map(BitWriter::into_writer).unwrap_or_default()
    }
}

#[derive(Clone)]
pub(crate) struct Reader<'a> {
    stream: BitReader<&'a [u8], BigEndian>,
    left: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { stream: BitReader::new(bytes), left: bytes.len() * 8 }
    }

    pub(crate) fn bits<T: TryFrom<u64>>(&mut self, width: u32) -> Result<T, Malformed> {
        self.left = self.left.checked_sub(width as usize).ok_or(Malformed)?;
        let value: u64 = self.stream.read_var(width).map_err(|_| Malformed)?;
        T::try_from(value).map_err(|_| Malformed)
    }

    pub(crate) fn golomb(&mut self, order: u32) -> Result<u32, Malformed> {
        for width in order..=u32::BITS {
            if self.bits::<u8>(1)? == 1 {
                let shifted = 1 << width | self.bits::<u64>(width)?;
                return u32::try_from(shifted - (1 << order)).map_err(|_| Malformed);
            }
        }
        Err(Malformed)
    }

    pub(crate) fn is_at_padding(&self) -> bool {
        self.left < 8 && self.clone().bits(self.left as u32) == Ok((1u8 << self.left) - 1)
    }
}

/// A number of `WIDTH` bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bits<const WIDTH: u32>(pub(crate) u16);

impl<const WIDTH: u32> Bits<WIDTH> {
    /// The nearest to `value` that fits.
    pub(crate) fn nearest(value: f64) -> Self {
        Self((value.round() as u16).min(u16::MAX >> (u16::BITS - WIDTH)))
    }

    pub(crate) fn value(self) -> f64 {
        f64::from(self.0)
    }
}

impl<const WIDTH: u32> Packed for Bits<WIDTH> {
    fn pack(&self, writer: &mut Writer) {
        writer.bits(WIDTH, self.0);
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        reader.bits(WIDTH).map(Self)
    }
}

impl<T: Packed> Packed for Option<T> {
    fn pack(&self, writer: &mut Writer) {
        self.is_some().pack(writer);
        for value in self.iter() {
            value.pack(writer);
        }
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        bool::unpack(reader)?.then(|| T::unpack(reader)).transpose()
    }
}

impl<T: Packed> Packed for Vec<T> {
    fn pack(&self, writer: &mut Writer) {
        writer.golomb(3, self.len() as u32);
        for item in self.iter() {
            item.pack(writer);
        }
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        (0..reader.golomb(3)?).map(|_| T::unpack(reader)).collect()
    }
}

impl<A: Packed, B: Packed> Packed for (A, B) {
    fn pack(&self, writer: &mut Writer) {
        self.0.pack(writer);
        self.1.pack(writer);
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        Ok((A::unpack(reader)?, B::unpack(reader)?))
    }
}

impl<const LENGTH: usize> Packed for [u8; LENGTH] {
    fn pack(&self, writer: &mut Writer) {
        for byte in self.iter() {
            byte.pack(writer);
        }
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        let bytes: Result<Vec<u8>, _> = (0..LENGTH).map(|_| u8::unpack(reader)).collect();
        bytes?.try_into().map_err(|_| Malformed)
    }
}

/// Packs a type as a number of so many bits, given the conversions there and back.
macro_rules! packed_as {
    ($($name:ty: $width:literal bits, $to:expr, $from:expr;)*) => {$(
        impl $crate::wire::Packed for $name {
            fn pack(&self, writer: &mut $crate::wire::Writer) {
                writer.bits($width, $to(*self));
            }

            fn unpack(reader: &mut $crate::wire::Reader) -> Result<Self, $crate::wire::Malformed> {
                $from(reader.bits($width)?).ok_or($crate::wire::Malformed)
            }
        }
    )*};
}

packed_as! {
    bool: 1 bits, u8::from, |bit: u8| Some(bit == 1);
    u8: 8 bits, u8::from, Some;
    u16: 16 bits, u16::from, Some;
    u32: 32 bits, u32::from, Some;
    u64: 64 bits, u64::from, Some;
}

/// Declares a struct that is packed field by field.
macro_rules! packed_struct {
    ($(#[$meta:meta])* struct $name:ident { $($(#[$doc:meta])* $field:ident: $kind:ty),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) struct $name { $($(#[$doc])* pub(crate) $field: $kind),* }

        impl $crate::wire::Packed for $name {
            fn pack(&self, writer: &mut $crate::wire::Writer) {
                $(self.$field.pack(writer);)*
            }

            fn unpack(reader: &mut $crate::wire::Reader) -> Result<Self, $crate::wire::Malformed> {
                Ok(Self { $($field: $crate::wire::Packed::unpack(reader)?),* })
            }
        }
    };
}

/// Declares an enum that is packed as its variant's number, of type `$tag`, then that variant's fields.
macro_rules! packed_enum {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident by $tag:ty {
        $($(#[$doc:meta])* $number:literal $variant:ident $({ $($field:ident: $kind:ty),* })?),* $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        $visibility enum $name { $($(#[$doc])* $variant $({ $($field: $kind),* })?),* }

        impl $crate::wire::Packed for $name {
            fn pack(&self, writer: &mut $crate::wire::Writer) {
                type Tag = $tag;
                match self {$(
                    Self::$variant $({ $($field),* })? => {
                        Tag { 0: $number }.pack(writer);
                        $($($field.pack(writer);)*)?
                    }
                )*}
            }

            fn unpack(reader: &mut $crate::wire::Reader) -> Result<Self, $crate::wire::Malformed> {
                match <$tag>::unpack(reader)?.0 {
                    $($number => Ok(Self::$variant $({
                        $($field: $crate::wire::Packed::unpack(reader)?),*
                    })?),)*
                    _ => Err($crate::wire::Malformed),
                }
            }
        }
    };
}

pub(crate) use {packed_as, packed_enum, packed_struct};
