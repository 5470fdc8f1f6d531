//! `engine::text` and `engine::files`.

use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::path::{Path, PathBuf};

use reprise::engine;
use reprise::engine::files::{BuiltIn, Data, Home};
use reprise::engine::text::{Entry, Error, Node, Result, Source};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Auto, field, yields};

pub fn error<'a, D: Display, I: IntoIterator<Item = &'a str>>() {
    implements!(Error: Clone + Debug + Eq + Display + std::error::Error + serde::de::Error + Auto);
    let _: fn(D) -> Error = Error::new;
    let _: fn(&str, &str, I) -> Error = Error::unknown;
    let _: fn(Error, D) -> Error = Error::help;
    let _: fn(Error) -> Error = Error::unusable;
    let _: fn(&Error) -> bool = Error::is_unusable;
    let _: fn(&Error) -> String = Error::summary;
}

pub fn aliases<T, E>() {
    let _: fn(engine::Error) -> Error = |same| same;
    let _: fn(Result<T>) -> std::result::Result<T, Error> = |same| same;
    let _: fn(Result<T, E>) -> std::result::Result<T, E> = |same| same;
    let _: fn(engine::Result<T>) -> Result<T> = |same| same;
    let _: fn(engine::Result<T, E>) -> Result<T, E> = |same| same;
    let _: fn(BuiltIn) -> (&'static str, &'static [u8]) = |same| same;
}

pub fn source<N: Into<String>, T: Into<String>>() {
    implements!(Source: Clone + Debug + Auto);
    let _: fn(N, T) -> Source = Source::new;
    let _: fn(N, Vec<u8>) -> Result<Source> = Source::decode;
    let _: fn(&Source) -> &str = Source::name;
    let _: fn(&Source) -> &str = Source::text;
    let _: fn(&Source) -> Result<Node<'_>> = Source::root;
}

pub fn node<'a, T, U, D, const N: usize>(node: Node<'a>, entry: Entry<'a>) -> Result<()>
where
    T: DeserializeOwned,
    U: Serialize + DeserializeOwned,
    D: Display,
{
    implements!(Node<'a>: Copy + Auto);
    let _: fn(Node<'a>) -> Result<T> = Node::parse::<T>;
    let _: fn(Node<'a>, &U) -> Result<U> = Node::parse_over::<U>;
    let _: fn(Node<'a>, [&str; N]) -> Result<[Option<Node<'a>>; N]> = Node::fields::<N>;
    let _: fn(Node<'a>, &str) -> Option<Node<'a>> = Node::field;
    let _: fn(Node<'a>) -> Result<Cow<'a, str>> = Node::text;
    let _: fn(Node<'a>, &str, &[&str]) -> Result<usize> = Node::one_of;
    let _: fn(Node<'a>, D) -> Error = Node::error;
    let _: fn(Node<'a>, Error) -> Error = Node::locate;
    let _: fn(Node<'a>, u32) -> Result<()> = Node::check_format;
    yields::<Node<'a>>(Node::items(node));

    implements!(Entry<'a>: Copy + Auto);
    field::<Node<'a>>(&entry.key);
    field::<Node<'a>>(&entry.value);
    Node::entries(node).map(yields::<Entry<'a>>)
}

pub fn files<P: AsRef<Path>, B: Into<PathBuf>>() {
    implements!(Data: Clone + Auto);
    let _: fn(Vec<BuiltIn>) -> Data = Data::new;
    let _: fn(Data, B) -> Data = Data::overlaid;
    let _: fn(&Data, &str) -> Result<Source> = Data::text;
    let _: fn(&Data, &str) -> Result<Vec<u8>> = Data::bytes;

    implements!(Home: Clone + Debug + Auto);
    let _: fn(P) -> Home = Home::at;
}

#[test]
fn a_source_is_read_field_by_field() -> Result<()> {
    let source = Source::new("pond.ron", r#"(name: "Pond", depths: [1, 2, 3])"#);
    let root = source.root()?;
    let [name, depths, fish] = root.fields(["name", "depths", "fish"])?;
    assert_eq!(name.unwrap().text()?, "Pond");
    assert_eq!(depths.unwrap().items().count(), 3);
    assert!(fish.is_none());
    assert!(root.fields(["name"]).is_err());
    Ok(())
}

#[test]
fn a_folder_overlays_the_built_in_files() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ron"), "3").unwrap();
    let data = Data::new(vec![("a.ron", b"1"), ("b.ron", b"2")]).overlaid(folder.path());
    assert_eq!(data.text("a.ron")?.text(), "3");
    assert_eq!(data.bytes("b.ron")?, b"2");
    assert!(data.text("c.ron").is_err());
    Ok(())
}
