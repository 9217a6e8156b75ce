//! Joins the words for a row or a column: 2行目, 下から2段目, "the last row", "row 3", "second column from the right".

use std::ops::Range;

use super::item::{Item, neighbour};
use super::senses::{Mark, Sense};
use crate::reference::graph::{Axis, Concept, Line};
use crate::scene::Point;

pub fn row_or_column(items: &[Item], at: usize) -> Option<(Range<usize>, Sense)> {
    let start: Point = match items[at].sense {
        Sense::Mark(Mark::Row) => [0.0, -1.0],
        Sense::Mark(Mark::Column) => [-1.0, 0.0],
        _ => return None,
    };
    let said_before = || {
        let (place, item) = neighbour(items, at, false)?;
        let line = match (&item.sense, item.sense.concept()) {
            (Sense::Number(rank), _) if items[at].head_final => Line { from: start, rank: Some(*rank) },
            (_, Some(Concept::Nth(Axis::Lateness(_), rank))) => Line { from: start, rank: Some(*rank) },
            (_, Some(Concept::Most(Axis::Lateness(_)))) => Line { from: start.map(|part| -part), rank: Some(1) },
            (_, Some(Concept::Toward(Axis::Centrality(1.0)))) => Line { from: start, rank: None },
            _ => Line { from: side(item)?, rank: Some(1) },
        };
        Some((place..at + 1, line))
    };
    let said_after = || match items.get(at + 1)?.sense {
        Sense::Number(rank) => Some((at..at + 2, Line { from: start, rank: Some(rank) })),
        _ => None,
    };
    let (mut range, mut line) = said_before().or_else(said_after)?;

    // In 下から2行目 the side is the row's. In "the second row from the left" it cannot be, but a 列 may run either way.
    let head_final = items[at].head_final;
    let edge = if head_final { range.start } else { range.end - 1 };
    if let Some((from, _)) = neighbour(items, edge, !head_final).filter(|(_, item)| item.is(Mark::From))
        && let Some((place, item)) = neighbour(items, from, !head_final)
        && let Some(side) = side(item).filter(|side| head_final || (side[0] == 0.0) == (start[0] == 0.0))
    {
        line.from = side;
        range = range.start.min(place)..range.end.max(place + 1);
    }
    Some((range, Concept::Line(line).into()))
}

/// Up, down, left or right.
fn side(item: &Item) -> Option<Point> {
    match item.axis()? {
        Axis::Direction(side) if side.contains(&0.0) => Some(side),
        _ => None,
    }
}
