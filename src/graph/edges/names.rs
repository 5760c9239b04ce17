//! Gives the nodes of [`Edges`] their labels or their ids.

use super::{EdgeError, Edges};
use crate::graph::naming::ids::IdShape;
use crate::graph::naming::label_set::LabelSet;
use crate::graph::naming::owned::NodeNames;
use crate::graph::naming::{NameShape, Naming, Scheme};
use crate::limits;
use crate::memory::{filled, with_room};
use crate::span::Span;

impl Edges {
    /// No moves yet, between nodes with these labels. They get the positions from 0 on, in the
    /// order in which each first occurs. The table stores the labels.
    ///
    /// # Errors
    ///
    /// There is no label, or one is empty or longer than [`limits::LABEL_BYTES`], or there are more
    /// than [`limits::VISITED_POSITIONS`].
    ///
    /// ```
    /// use hideseek::{Edge, Edges, Generator};
    ///
    /// let mut roads = Edges::labelled(["Seoul", "Busan"])?;
    /// let busan = roads.position_of("Busan").unwrap();
    /// roads.add_both_ways(0, Edge::to(busan).cost(325))?;
    /// let table = Generator::listed(&roads).generate()?;
    /// assert_eq!(table.distance(busan, 0)?, Some(325));
    /// assert_eq!(table.label_of(0), Some("Seoul"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn labelled(labels: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, EdgeError> {
        let mut edges = Self::anywhere();
        for label in labels {
            edges.add_label(label.as_ref())?;
        }
        match edges.node_names {
            NodeNames::Labels(_) => Ok(edges),
            _ => Err(EdgeError { message: "there are no labels".into() }),
        }
    }

    /// No moves yet, between nodes with these ids, which may come in any order and more than once.
    /// They get the positions from 0 on, in rising order. The table stores the ids.
    ///
    /// # Errors
    ///
    /// There is no id, or there are more than [`limits::VISITED_POSITIONS`].
    ///
    /// ```
    /// use hideseek::{Edge, Edges, Generator};
    ///
    /// let mut roads = Edges::with_ids(&[5_822_714_326, -7])?;
    /// let junction = roads.naming().position_of_id(5_822_714_326).unwrap();
    /// roads.add(0, Edge::to(junction).cost(25))?;
    /// let table = Generator::listed(&roads).generate()?;
    /// assert_eq!(table.distance(0, junction)?, Some(25));
    /// assert_eq!(table.id_of(0), Some(-7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_ids(ids: &[i64]) -> Result<Self, EdgeError> {
        let mut edges = Self::anywhere();
        edges.set_ids(ids)?;
        Ok(edges)
    }

    /// As [`Table::position_of`](crate::Table::position_of).
    pub fn position_of(&self, label: &str) -> Option<u32> {
        self.naming().position_of(label)
    }

    /// As [`Table::label_of`](crate::Table::label_of).
    pub fn label_of(&self, position: u32) -> Option<&str> {
        self.naming().labels()?.label_of(position)
    }

    /// As [`Table::naming`](crate::Table::naming).
    #[inline]
    pub fn naming(&self) -> Naming<'_> {
        match &self.node_names {
            NodeNames::None => Naming::default(),
            NodeNames::Labels(labels) => Naming { scheme: Scheme::Labels(labels.view()) },
            NodeNames::Section { shape, bytes } => Naming::new(shape, bytes),
        }
    }

    /// The position of a label. A new one is added first, and the range then ends with it.
    pub(crate) fn add_label(&mut self, label: &str) -> Result<u32, EdgeError> {
        const SHOWN_LETTERS: usize = 40;
        let NodeNames::Labels(labels) = &mut self.node_names else {
            self.node_names = NodeNames::Labels(LabelSet::default());
            return self.add_label(label);
        };
        let position = labels.add(label).map_err(|flaw| {
            let beginning: String = label.chars().take(SHOWN_LETTERS).collect();
            let rest = if beginning.len() < label.len() { "..." } else { "" };
            EdgeError { message: format!("the label {beginning:?}{rest} {flaw}") }
        })?;
        self.range = Span { first: 0, last: labels.shape().count - 1 };
        Ok(position)
    }

    /// This sets the range too, and leaves the ends of any moves as they are.
    pub(super) fn set_ids(&mut self, ids: &[i64]) -> Result<(), EdgeError> {
        let out_of_memory = |_| EdgeError { message: "the ids do not fit in memory".into() };
        let mut sorted = with_room(ids.len()).map_err(out_of_memory)?;
        sorted.extend_from_slice(ids);
        sorted.sort_unstable();
        sorted.dedup();
        let count = sorted.len();
        let limit = limits::VISITED_POSITIONS;
        if !(1..=limit).contains(&count) {
            let message = format!("there are {count} ids, and must be from 1 to {limit}");
            return Err(EdgeError { message });
        }
        let shape = IdShape { count: count as u32 };
        let mut bytes = filled(0, shape.bytes()).map_err(out_of_memory)?;
        shape.write(&sorted, &mut bytes);
        self.range = Span { first: 0, last: shape.count - 1 };
        self.node_names = NodeNames::Section { shape: NameShape::Ids(shape), bytes };
        Ok(())
    }
}
