//! A graph in the form that the search reads fastest.
//!
//! The nodes are numbered from 0, and the *links* that leave each node lie together in one array.
//! The graph is built in order: add a node's links, and then end that node.

use std::collections::TryReserveError;

use super::length::TOO_LONG;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Link {
    pub to: u32,
    pub cost: u32,
}

#[derive(Default)]
pub(crate) struct Adjacency {
    /// Where the links of each node end.
    link_ends: Vec<u32>,
    links: Vec<Link>,
    /// Whether the nodes are numbered breadth-first. Neighbours then lie a whole level apart, so a
    /// sweep gains nothing by turning back.
    pub is_breadth_first: bool,
}

/// The arrays of an [`Adjacency`] as plain slices, which a hot loop can keep in registers.
#[derive(Clone, Copy)]
pub(crate) struct Links<'a> {
    link_ends: &'a [u32],
    links: &'a [Link],
}

impl Adjacency {
    pub fn clear(&mut self) {
        self.link_ends.clear();
        self.links.clear();
    }

    pub fn try_reserve(&mut self, nodes: usize, links: usize) -> Result<(), TryReserveError> {
        self.link_ends.try_reserve_exact(nodes)?;
        self.links.try_reserve_exact(links)
    }

    /// Adds a link from the node that is being built. A cost past the limit for a distance becomes
    /// `TOO_LONG`.
    #[inline(always)]
    pub fn link(&mut self, to: usize, cost: u64) {
        self.links.push(Link { to: to as u32, cost: cost.min(TOO_LONG.into()) as u32 });
    }

    #[inline(always)]
    pub fn end_node(&mut self) {
        self.link_ends.push(self.links.len() as u32);
    }

    pub fn nodes(&self) -> usize {
        self.link_ends.len()
    }

    pub fn link_count(&self) -> usize {
        self.links.len()
    }

    #[inline(always)]
    pub(crate) fn links(&self) -> Links<'_> {
        Links { link_ends: &self.link_ends, links: &self.links }
    }
}

impl<'a> Links<'a> {
    #[inline(always)]
    pub fn leaving(self, node: usize) -> &'a [Link] {
        let first = self.link_ends.get(node.wrapping_sub(1)).copied().unwrap_or(0);
        &self.links[first as usize..self.link_ends[node] as usize]
    }
}
