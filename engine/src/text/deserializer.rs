//! Lets serde read a [`Node`], so that an error at any depth gets the place of the value at fault.
//!
//! serde's methods are compiled again for each type that is read, so they only call functions
//! that are not generic.

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, Visitor};
use serde_json::Value;

use super::children::{Children, Items};
use super::{Entry, Node, Source};
use crate::{Error, Result};

/// A struct's field names, or `None` for a map, which takes any key.
type Fields = Option<&'static [&'static str]>;

/// serde's view of one node.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    node: Node<'a>,
    /// Supplies the fields that the node leaves out.
    base: Option<&'a Value>,
}

impl<'a> Reader<'a> {
    pub fn new(node: Node<'a>, base: Option<&'a Value>) -> Self {
        Self { node, base }
    }

    /// Reads the value, and places any error at this node unless it has a more exact place.
    pub fn read<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        match seed.deserialize(self) {
            Ok(value) => Ok(value),
            Err(error) => Err(self.node.locate(error)),
        }
    }

    /// A whole number from `min` to `max`. It may be written as `3`, `3.0` or `0x03`.
    fn integer(self, min: i128, max: i128) -> Result<i128> {
        let not_a_number = || self.node.expected("a whole number");
        let text = self.node.text().map_err(|_| not_a_number())?;
        let digits = text.strip_suffix(".0").unwrap_or(&text);
        let number = if let Ok(decimal) = digits.parse() {
            decimal
        } else if let Ok(unsigned) = ron::from_str::<u64>(digits) {
            i128::from(unsigned)
        } else if let Ok(signed) = ron::from_str::<i64>(digits) {
            i128::from(signed)
        } else {
            return Err(not_a_number());
        };
        if !(min..=max).contains(&number) {
            let message = format!("{text} is out of range: expected {min} to {max}");
            return Err(self.node.error(message));
        }
        Ok(number)
    }

    fn entries(self, fields: Fields) -> Result<EntryReader<'a>> {
        self.node.require_entries()?;
        let base_fields = self.base.and_then(Value::as_object);
        Ok(EntryReader {
            written: self.node.children(),
            inherited: base_fields.map(serde_json::Map::iter),
            fields,
            seen: BTreeSet::new(),
            base: self.base,
            pending: None,
        })
    }

    /// Whether a struct's values are given by position, as in `(3, 4)`.
    ///
    /// Only a point may be written so. For other structs that would freeze the order of the
    /// fields, and could not leave any to the base.
    fn is_positional(self, fields: &[&str]) -> Result<bool> {
        if !self.node.is_list() || self.node.has_entries() {
            return Ok(false);
        }
        match fields {
            [] | ["x", "y"] => Ok(true),
            [first, ..] => {
                let error = self.node.error("these values need names");
                Err(error.help(format_args!("write `({first}: …)`")))
            }
        }
    }

    /// The content of a newtype, which RON writes in parentheses and JSON bare.
    fn newtype_content(self) -> Self {
        let group = self.node.arguments().unwrap_or(self.node);
        let mut items = group.items();
        if let Some(node) = items.next()
            && group.raw().starts_with('(')
            && items.next().is_none()
        {
            return Self { node, ..self };
        }
        self
    }

    /// The content of an option, which may be written with or without `Some(…)`.
    fn option_content(self) -> Option<Self> {
        if self.is_none() {
            return None;
        }
        let mut node = self.node;
        if let Some(arguments) = node.arguments()
            && node.name().is_ok_and(|name| name == "Some")
        {
            node = arguments.items().next().unwrap_or(node);
        }
        let base = self.base.filter(|base| !base.is_null());
        Some(Self { node, base })
    }

    fn tuple_content(self, length: usize) -> Result<Self> {
        let node = self.node.arguments().unwrap_or(self.node);
        if !node.is_list() {
            return Err(node.expected(&format!("{length} values in brackets")));
        }
        Ok(Self { node, ..self })
    }

    /// An enum's variant: `Circle(1)` in RON, or `{"Circle": 1}` in JSON.
    fn variant(self, variants: &[&'static str]) -> Result<Variant<'a>> {
        let mut name = self.node;
        let mut content = self.node.arguments();
        if content.is_none() && self.node.has_entries() {
            let mut entries = self.node.entries()?;
            if let Some(only) = entries.next()
                && entries.next().is_none()
            {
                name = only.key;
                content = Some(only.value);
            }
        }
        let name = variants[name.one_of("value", variants)?];
        Ok(Variant { name, content })
    }

    fn boolean(self) -> Option<bool> {
        let is_true = self.is_word("true");
        (is_true || self.is_word("false")).then_some(is_true)
    }

    fn require_unit(self) -> Result<()> {
        let is_empty = self.node.has_entries() && self.node.children().next().is_none();
        if is_empty || self.is_word("null") || self.is_word("true") {
            return Ok(());
        }
        Err(self.node.expected("`()`"))
    }

    fn is_none(self) -> bool {
        self.is_word("None") || self.is_word("null")
    }

    fn is_word(self, word: &str) -> bool {
        word.eq_ignore_ascii_case(self.node.raw())
    }
}

macro_rules! integers {
    ($($method:ident $visit:ident $type:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            let in_range = self.integer(<$type>::MIN.into(), <$type>::MAX.into())?;
            visitor.$visit(in_range as $type)
        }
    )*};
}

/// Defines methods that only call the `$target` method.
macro_rules! forward {
    ($target:ident: $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            self.$target(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    integers! {
        deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16,
        deserialize_i32 visit_i32 i32, deserialize_i64 visit_i64 i64,
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16,
        deserialize_u32 visit_u32 u32, deserialize_u64 visit_u64 u64,
    }
    forward!(deserialize_str: deserialize_string deserialize_identifier deserialize_char);
    forward!(deserialize_any: deserialize_f32 deserialize_f64);
    forward!(deserialize_any: deserialize_bytes deserialize_byte_buf);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let raw = self.node.raw();
        if self.node.is_list() {
            self.deserialize_seq(visitor)
        } else if self.node.has_entries() {
            self.deserialize_map(visitor)
        } else if let Some(boolean) = self.boolean() {
            visitor.visit_bool(boolean)
        } else if self.is_none() {
            visitor.visit_none()
        } else if let Ok(number) = raw.parse() {
            visitor.visit_i64(number)
        } else if let Ok(number) = raw.parse() {
            visitor.visit_f64(number)
        } else {
            self.deserialize_str(visitor)
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.boolean() {
            Some(boolean) => visitor.visit_bool(boolean),
            None => Err(self.node.expected("`true` or `false`")),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(&self.node.text()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.option_content() {
            Some(content) => visitor.visit_some(content),
            None => visitor.visit_none(),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.require_unit()?;
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        if !self.is_word(name) {
            self.require_unit()?;
        }
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_newtype_struct(self.newtype_content())
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let mut reader = ItemReader(Items::of(self.node));
        let value = visitor.visit_seq(&mut reader)?;
        reader.require_end()?;
        Ok(value)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        self.tuple_content(length)?.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_map(self.entries(None)?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        if self.is_positional(fields)? {
            return self.deserialize_seq(visitor);
        }
        visitor.visit_map(self.entries(Some(fields))?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_enum(self.variant(variants)?)
    }
}

/// Gives serde the items of a list.
struct ItemReader<'a>(Items<'a>);

impl ItemReader<'_> {
    fn require_end(&mut self) -> Result<()> {
        match self.0.next() {
            Some(extra) => Err(extra.error("this is one value too many")),
            None => Ok(()),
        }
    }
}

impl<'de> de::SeqAccess<'de> for ItemReader<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        match self.0.next() {
            Some(node) => Ok(Some(Reader::new(node, None).read(seed)?)),
            None => Ok(None),
        }
    }
}

/// Gives serde the entries that are written, and then those of the base that were left out.
struct EntryReader<'a> {
    written: Children<'a>,
    inherited: Option<serde_json::map::Iter<'a>>,
    fields: Fields,
    seen: BTreeSet<String>,
    base: Option<&'a Value>,
    /// The value of the key that was given last.
    pending: Option<Pending<'a>>,
}

enum Key<'a> {
    /// A struct's field, or a key of the base.
    Name(&'a str),
    /// A map's key, which may be of any type.
    Written(Node<'a>),
    /// No field of the struct, with the error that says so.
    Unknown(Cow<'a, str>, Error),
}

enum Pending<'a> {
    Written(Reader<'a>),
    Inherited(&'a Value),
}

impl<'a> EntryReader<'a> {
    fn advance(&mut self) -> Result<Option<Key<'a>>> {
        let Some(Entry { key, value }) = self.written.next_entry() else {
            return Ok(self.advance_in_base());
        };
        let (name, next) = match self.fields {
            Some(fields) => match key.one_of("field", fields) {
                Ok(index) => (fields[index].into(), Key::Name(fields[index])),
                Err(error) => return Ok(Some(Key::Unknown(key.name()?, error))),
            },
            None => (key.text().unwrap_or(key.raw().into()), Key::Written(key)),
        };
        if !self.seen.insert(name.to_string()) {
            return Err(key.repeated());
        }
        let base = self.base.and_then(|base| base.get(&*name));
        self.pending = Some(Pending::Written(Reader::new(value, base)));
        Ok(Some(next))
    }

    fn advance_in_base(&mut self) -> Option<Key<'a>> {
        let inherited = self.inherited.as_mut()?;
        let (name, value) = inherited.find(|(name, _)| !self.seen.contains(*name))?;
        self.pending = Some(Pending::Inherited(value));
        Some(Key::Name(name))
    }
}

impl<'de> de::MapAccess<'de> for EntryReader<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        match self.advance()? {
            None => Ok(None),
            Some(Key::Name(name)) => Ok(Some(seed.deserialize(name_reader(name))?)),
            Some(Key::Written(key)) => Ok(Some(Reader::new(key, None).read(seed)?)),
            // The struct words the refusal if it can, as it may have a better word than "field".
            Some(Key::Unknown(name, error)) => match seed.deserialize(name_reader(&name)) {
                Err(refusal) => Err(error.reworded(refusal.message())),
                Ok(_) => Err(error),
            },
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        match self.pending.take() {
            Some(Pending::Written(reader)) => reader.read(seed),
            Some(Pending::Inherited(value)) => {
                // Going through text spares compiling every type for a second deserializer.
                let source = Source::new("the base value", value.to_string());
                Reader::new(Node::whole(&source), None).read(seed)
            }
            None => unreachable!("serde asks for a key before its value"),
        }
    }
}

fn name_reader(name: &str) -> StrDeserializer<'_, Error> {
    StrDeserializer::new(name)
}

/// Gives serde one variant of an enum.
struct Variant<'a> {
    name: &'static str,
    content: Option<Node<'a>>,
}

impl<'a> Variant<'a> {
    fn content(self) -> Result<Reader<'a>> {
        match self.content {
            Some(content) => Ok(Reader::new(content, None)),
            None => Err(Error::new(format_args!("expected `{}(…)`", self.name))),
        }
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(name_reader(self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        match self.content {
            Some(content) => content.parse(),
            None => Ok(()),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        self.content()?.newtype_content().read(seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        self.content()?.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        self.content()?.deserialize_struct("", fields, visitor)
    }
}
