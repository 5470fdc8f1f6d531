//! Lets serde read a [`Node`], so that an error raised at any depth gets the place of the value at fault.

use std::collections::BTreeSet;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, Visitor};
use serde_json::Value;

use super::{Entry, Node};
use crate::{Error, Result};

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

    pub fn read<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self)
            .map_err(|error| self.node.locate(error))
    }

    fn integer<T: TryFrom<i128>>(self, least: i128, most: i128) -> Result<T> {
        let text = self
            .node
            .text()
            .map_err(|_| self.node.expected("a whole number"))?;
        let digits = text.strip_suffix(".0").unwrap_or(&text);
        let number = digits
            .parse::<i128>()
            .ok()
            .or_else(|| ron::from_str::<u64>(digits).ok().map(i128::from));
        match number
            .or_else(|| ron::from_str::<i64>(digits).ok().map(i128::from))
            .map(T::try_from)
        {
            Some(Ok(number)) => Ok(number),
            Some(Err(_)) => Err(self.node.error(format_args!(
                "{text} is out of range: expected {least} to {most}"
            ))),
            None => Err(self.node.expected("a whole number")),
        }
    }

    fn visit_entries<'de, V: Visitor<'de>>(self, fields: Fields, visitor: V) -> Result<V::Value> {
        visitor.visit_map(Entries {
            entries: self.node.entries()?,
            fields,
            seen: BTreeSet::new(),
            base: self.base,
            inherited: self
                .base
                .and_then(Value::as_object)
                .map(serde_json::Map::iter),
            pending: None,
        })
    }

    /// The content of a newtype, which RON writes in parentheses and JSON bare.
    fn unwrapped(self) -> Self {
        let group = self.node.arguments().unwrap_or(self.node);
        let mut items = group.items();
        let only = items
            .next()
            .filter(|_| group.raw().starts_with('(') && items.next().is_none());
        Self {
            node: only.unwrap_or(self.node),
            ..self
        }
    }

    fn is_word(self, words: &[&str]) -> bool {
        words
            .iter()
            .any(|word| word.eq_ignore_ascii_case(self.node.raw()))
    }
}

macro_rules! integers {
    ($($method:ident $visit:ident $type:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.$visit(self.integer(<$type>::MIN.into(), <$type>::MAX.into())?)
        }
    )*};
}

macro_rules! same_as {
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
    same_as!(deserialize_str: deserialize_string deserialize_identifier deserialize_char);
    same_as!(deserialize_any: deserialize_f32 deserialize_f64 deserialize_bytes deserialize_byte_buf);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let raw = self.node.raw();
        if self.node.is_list() {
            self.deserialize_seq(visitor)
        } else if self.node.has_entries() {
            self.deserialize_map(visitor)
        } else if self.is_word(&["true", "false"]) {
            self.deserialize_bool(visitor)
        } else if self.is_word(&["None", "null"]) {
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
        if !self.is_word(&["true", "false"]) {
            return Err(self.node.expected("`true` or `false`"));
        }
        visitor.visit_bool(self.is_word(&["true"]))
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(&self.node.text()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.is_word(&["None", "null"]) {
            return visitor.visit_none();
        }
        let wrapped = self
            .node
            .arguments()
            .filter(|_| self.node.name().is_ok_and(|name| name == "Some"));
        let node = wrapped
            .and_then(|arguments| arguments.items().next())
            .unwrap_or(self.node);
        visitor.visit_some(Self {
            node,
            base: self.base.filter(|base| !base.is_null()),
        })
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let is_empty = self.node.has_entries() && self.node.children().next().is_none();
        if is_empty || self.is_word(&["null", "true"]) {
            visitor.visit_unit()
        } else {
            Err(self.node.expected("`()`"))
        }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        if self.is_word(&[name]) {
            visitor.visit_unit()
        } else {
            self.deserialize_unit(visitor)
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_newtype_struct(self.unwrapped())
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let mut items = Items(self.node.items());
        let value = visitor.visit_seq(&mut items)?;
        items.0.next().map_or(Ok(value), |extra| {
            Err(extra.error("this is one value too many"))
        })
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        let node = self.node.arguments().unwrap_or(self.node);
        if !node.is_list() {
            return Err(node.expected(&format!("{length} values in brackets")));
        }
        Self { node, ..self }.deserialize_seq(visitor)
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
        self.visit_entries(None, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        if !self.node.is_list() || self.node.has_entries() {
            return self.visit_entries(Some(fields), visitor);
        }
        // Values by position would freeze the order of the fields, and could not leave any to the
        // base. A point is the exception, because everyone writes it as `(3, 4)`.
        match fields {
            [] | ["x", "y"] => self.deserialize_seq(visitor),
            [first, ..] => {
                let error = self.node.error("these values need names");
                Err(error.help(format_args!("write `({first}: …)`")))
            }
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        // Placing an error takes a pass over the file, so none is made just to be dropped.
        let entries = self
            .node
            .has_entries()
            .then(|| self.node.entries())
            .transpose()?;
        let only_entry = entries.and_then(|mut all| all.next().filter(|_| all.next().is_none()));
        let (name, content) = match only_entry {
            Some(json_form) if self.node.arguments().is_none() => {
                (json_form.key, Some(json_form.value))
            }
            _ => (self.node, self.node.arguments()),
        };
        visitor.visit_enum(Variant {
            name: variants[name.one_of("value", variants)?],
            content,
        })
    }
}

struct Items<I>(I);

impl<'de, 'a, I: Iterator<Item = Node<'a>>> de::SeqAccess<'de> for Items<I> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.0
            .next()
            .map(|node| Reader::new(node, None).read(seed))
            .transpose()
    }
}

/// A struct's field names, or `None` for a map, which takes any key.
type Fields = Option<&'static [&'static str]>;

struct Entries<'a, I> {
    entries: I,
    fields: Fields,
    seen: BTreeSet<String>,
    base: Option<&'a Value>,
    inherited: Option<serde_json::map::Iter<'a>>,
    pending: Option<Pending<'a>>,
}

enum Pending<'a> {
    Written(Reader<'a>),
    Inherited(&'a Value),
}

impl<'de, 'a, I: Iterator<Item = Entry<'a>>> de::MapAccess<'de> for Entries<'a, I> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(Entry { key, value }) = self.entries.next() else {
            let mut inherited = self.inherited.iter_mut().flatten();
            let Some((name, value)) = inherited.find(|(name, _)| !self.seen.contains(*name)) else {
                return Ok(None);
            };
            self.pending = Some(Pending::Inherited(value));
            return seed.deserialize(StrDeserializer::new(name)).map(Some);
        };
        let name = match self.fields {
            Some(fields) => match key.one_of("field", fields) {
                Ok(index) => fields[index].into(),
                Err(unknown) => return Err(refuse_key(key, unknown, seed)),
            },
            None => key.text().unwrap_or(key.raw().into()),
        };
        if !self.seen.insert(name.to_string()) {
            return Err(key.repeated());
        }
        self.pending = Some(Pending::Written(Reader::new(
            value,
            self.base.and_then(|base| base.get(&*name)),
        )));
        match self.fields {
            Some(_) => seed.deserialize(StrDeserializer::new(&name)).map(Some),
            None => Reader::new(key, None).read(seed).map(Some),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        match self
            .pending
            .take()
            .expect("serde asks for a key before its value")
        {
            Pending::Written(reader) => reader.read(seed),
            Pending::Inherited(value) => seed.deserialize(value.clone()).map_err(Error::new),
        }
    }
}

/// Lets a struct word the refusal of an unknown key, as it may have a better word than "field".
fn refuse_key<'de>(key: Node, unknown: Error, seed: impl DeserializeSeed<'de>) -> Error {
    let Ok(name) = key.name() else {
        return unknown;
    };
    match seed.deserialize(StrDeserializer::<Error>::new(&name)) {
        Err(refusal) => unknown.reworded(refusal.message()),
        Ok(_) => unknown,
    }
}

struct Variant<'a> {
    name: &'static str,
    content: Option<Node<'a>>,
}

impl<'a> Variant<'a> {
    fn content(self) -> Result<Reader<'a>> {
        let content = self
            .content
            .ok_or_else(|| Error::new(format_args!("expected `{}(…)`", self.name)))?;
        Ok(Reader::new(content, None))
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((
            seed.deserialize(StrDeserializer::<Error>::new(self.name))?,
            self,
        ))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        self.content.map_or(Ok(()), Node::parse)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        self.content()?.unwrapped().read(seed)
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
