//! Walks what stands between a pair of brackets.

use super::token::{Kind, Tokens};
use super::{Entry, Node, Source};

/// One item of a list, or one entry of a struct or map.
#[derive(Clone, Copy)]
pub(super) struct Child<'a> {
    pub key: Option<Node<'a>>,
    pub value: Node<'a>,
}

impl Child<'_> {
    /// Where its text begins.
    pub fn start(self) -> usize {
        self.key.unwrap_or(self.value).start
    }
}

/// The children of a node. A node with no brackets has none.
pub(super) struct Children<'a> {
    source: &'a Source,
    /// `None` once the closing bracket is passed.
    tokens: Option<Tokens<'a>>,
}

impl<'a> Children<'a> {
    pub fn of(node: Node<'a>) -> Self {
        let source = node.source;
        let tokens = node.opener().map(|at| Tokens::new(source.text(), at + 1));
        Self { source, tokens }
    }

    /// The next child that has a key.
    pub fn next_entry(&mut self) -> Option<Entry<'a>> {
        self.find_map(|Child { key, value }| Some(Entry { key: key?, value }))
    }

    fn next_node(&mut self) -> Option<Node<'a>> {
        let tokens = self.tokens.as_mut()?;
        tokens.skip_separator(b',');
        let first = tokens.find(|token| !matches!(token.kind, Kind::Comma | Kind::Colon))?;
        if first.kind == Kind::Close {
            self.tokens = None;
            return None;
        }
        Some(Node {
            source: self.source,
            start: first.start,
            end: tokens.finish_value(first),
        })
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = Child<'a>;

    fn next(&mut self) -> Option<Child<'a>> {
        let mut key = None;
        let mut value = self.next_node()?;
        if self.tokens.as_mut()?.skip_separator(b':') {
            key = Some(value);
            value = self.next_node()?;
        }
        Some(Child { key, value })
    }
}

/// The items of a list. Any other value counts as a list of one.
pub(super) enum Items<'a> {
    Listed(Children<'a>),
    Single(Option<Node<'a>>),
}

impl<'a> Items<'a> {
    pub fn of(node: Node<'a>) -> Self {
        if node.is_list() {
            Self::Listed(node.children())
        } else {
            Self::Single(Some(node))
        }
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        match self {
            Self::Listed(children) => children.next().map(|child| child.value),
            Self::Single(node) => node.take(),
        }
    }
}
