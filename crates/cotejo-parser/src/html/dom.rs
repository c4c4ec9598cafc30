//! The tree that html5ever builds. Its nodes are small, and each element knows its offset.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};

use ego_tree::{NodeId, NodeMut, Tree};
use html5ever::tendril::StrTendril;
use html5ever::tree_builder::{ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::{Attribute, ExpandedName, LocalName, Namespace, QualName, ns};
use thin_vec::ThinVec;

use crate::markup::Element;

pub(super) type Dom = Tree<Node>;

pub(super) enum Node {
    Element(Tagged),
    Text(StrTendril),
    /// The document, or something that is never shown.
    Other,
}

/// An element of the tree.
pub(super) struct Tagged {
    name: LocalName,
    attributes: ThinVec<Attribute>,
    /// Where its start tag ends. A page is far smaller than 4 GiB.
    offset: u32,
    /// Whether it is part of a drawing or a formula.
    pub is_foreign: bool,
}

impl Node {
    pub fn as_element(&self) -> Option<&Tagged> {
        match self {
            Self::Element(element) => Some(element),
            Self::Text(_) | Self::Other => None,
        }
    }
}

impl Tagged {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn offset(&self) -> usize {
        self.offset as usize
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|one| &*one.name.local == name);
        found.map(|one| &*one.value)
    }

    pub fn to_element(&self) -> Element<'_> {
        let attributes = self.attributes.iter();
        Element {
            name: &self.name,
            attributes: attributes
                .map(|one| (&*one.name.local, &*one.value))
                .collect(),
        }
    }
}

/// What the builder holds of a node. It asks for names all the time, so they are kept at hand.
#[derive(Clone)]
pub(super) struct Handle {
    id: NodeId,
    namespace: Namespace,
    name: LocalName,
}

impl Handle {
    fn unnamed(id: NodeId) -> Self {
        Self {
            id,
            namespace: ns!(),
            name: LocalName::default(),
        }
    }
}

pub(super) struct DomSink {
    dom: RefCell<Dom>,
    /// The offset after the token that is being added.
    pub offset: Cell<usize>,
}

impl DomSink {
    pub fn new() -> Self {
        Self {
            dom: RefCell::new(Tree::new(Node::Other)),
            offset: Cell::new(0),
        }
    }

    pub fn count_nodes(&self) -> usize {
        self.dom.borrow().values().len()
    }

    fn create(&self, node: Node) -> NodeId {
        self.dom.borrow_mut().orphan(node).id()
    }

    fn change<T>(&self, id: NodeId, change: impl FnOnce(NodeMut<Node>) -> T) -> Option<T> {
        self.dom.borrow_mut().get_mut(id).map(change)
    }
}

/// Adds text to a node if that is text too, and says whether it did.
fn extend_text(neighbour: Option<NodeMut<Node>>, more: &StrTendril) -> bool {
    if let Some(mut neighbour) = neighbour
        && let Node::Text(text) = neighbour.value()
    {
        text.push_tendril(more);
        return true;
    }
    false
}

impl TreeSink for DomSink {
    type Handle = Handle;
    type Output = Dom;
    type ElemName<'a> = ExpandedName<'a>;

    fn finish(self) -> Dom {
        self.dom.into_inner()
    }

    fn get_document(&self) -> Handle {
        Handle::unnamed(self.dom.borrow().root().id())
    }

    fn elem_name<'a>(&'a self, target: &'a Handle) -> ExpandedName<'a> {
        ExpandedName {
            ns: &target.namespace,
            local: &target.name,
        }
    }

    fn same_node(&self, one: &Handle, other: &Handle) -> bool {
        one.id == other.id
    }

    fn create_element(&self, name: QualName, attrs: Vec<Attribute>, _: ElementFlags) -> Handle {
        let element = Tagged {
            name: name.local.clone(),
            attributes: attrs.into(),
            offset: self.offset.get().try_into().unwrap_or(u32::MAX),
            is_foreign: name.ns != ns!(html),
        };
        Handle {
            id: self.create(Node::Element(element)),
            namespace: name.ns,
            name: name.local,
        }
    }

    fn append(&self, parent: &Handle, child: NodeOrText<Handle>) {
        self.change(parent.id, |mut parent| match child {
            NodeOrText::AppendNode(child) => _ = parent.append_id(child.id),
            NodeOrText::AppendText(text) => {
                if !extend_text(parent.last_child(), &text) {
                    parent.append(Node::Text(text));
                }
            }
        });
    }

    fn append_before_sibling(&self, sibling: &Handle, new: NodeOrText<Handle>) {
        self.change(sibling.id, |mut sibling| match new {
            _ if sibling.parent().is_none() => {}
            NodeOrText::AppendNode(new) => _ = sibling.insert_id_before(new.id),
            NodeOrText::AppendText(text) => {
                if !extend_text(sibling.prev_sibling(), &text) {
                    sibling.insert_before(Node::Text(text));
                }
            }
        });
    }

    fn append_based_on_parent_node(&self, table: &Handle, outer: &Handle, new: NodeOrText<Handle>) {
        match self.change(table.id, |mut table| table.parent().is_some()) {
            Some(true) => self.append_before_sibling(table, new),
            _ => self.append(outer, new),
        }
    }

    fn remove_from_parent(&self, target: &Handle) {
        self.change(target.id, |mut target| target.detach());
    }

    fn reparent_children(&self, node: &Handle, new_parent: &Handle) {
        let first_child = |mut node: NodeMut<Node>| node.first_child().map(|child| child.id());
        while let Some(Some(child)) = self.change(node.id, first_child) {
            self.change(new_parent.id, |mut parent| _ = parent.append_id(child));
        }
    }

    // What a template holds is never shown, so it needs no fragment of its own.
    fn get_template_contents(&self, template: &Handle) -> Handle {
        template.clone()
    }

    fn create_comment(&self, _: StrTendril) -> Handle {
        Handle::unnamed(self.create(Node::Other))
    }

    fn create_pi(&self, _: StrTendril, _: StrTendril) -> Handle {
        Handle::unnamed(self.create(Node::Other))
    }

    // None of these changes a table.
    fn parse_error(&self, _: Cow<'static, str>) {}
    fn append_doctype_to_document(&self, _: StrTendril, _: StrTendril, _: StrTendril) {}
    fn set_quirks_mode(&self, _: QuirksMode) {}
    fn add_attrs_if_missing(&self, _: &Handle, _: Vec<Attribute>) {}
}
