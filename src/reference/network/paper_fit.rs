//! The dynamic concepts exactly as the paper defines them (sections 5.4 and 5.7).

use super::domain_fit::View;
use super::situation::Situation;
use crate::reference::graph::{Axis, Concept};
use crate::reference::world::{has, ramp};
use crate::scene::geometry::dot;

/// Table 3's fit of FIG to a single piece.
const FIGURE_OF_ONE: f64 = 0.3;

/// The fit to each referent of the domain, or `None` for a concept that the paper does not have.
pub fn in_domain(situation: &Situation, concept: &Concept, view: &View) -> Option<Vec<f64>> {
    let (board, domain) = (situation.board, view.domain);
    Some(match concept {
        // Salience alone resolves them.
        Concept::Demonstrative(_) => view.each(|_, _| 1.0),
        Concept::Toward(Axis::Direction(direction)) => {
            let places = domain.members.iter().map(|&member| dot(board.entities[member].center, *direction));
            let (least, most) =
                places.fold((f64::MAX, f64::MIN), |(least, most), place| (least.min(place), most.max(place)));
            view.each(
                |members, _| {
                    if most > least { ramp(dot(board.center_of(members), *direction), least, most) } else { 0.5 }
                },
            )
        }
        Concept::Another => view.each(|members, _| match (&domain.halves, members) {
            (Some([_, rest]), _) => f64::from(*members == **rest),
            (None, &[object]) => f64::from(domain.focus != Some(object) && has(&domain.members, object)),
            (None, _) => 0.0,
        }),
        Concept::Rest => {
            view.each(|members, _| f64::from(domain.halves.as_ref().is_some_and(|[_, rest]| **rest == *members)))
        }
        Concept::Both => view.each(|members, _| f64::from(members.len() == 2)),
        Concept::Count(count) => view.each(|members, _| f64::from(members.len() == *count)),
        Concept::Plural => view.each(|members, _| f64::from(members.len() > 1)),
        Concept::Figure => view.each(|members, _| match members {
            [] | [_] => FIGURE_OF_ONE,
            [first, ..] => f64::from(board.group_around(*first, members).len() == members.len()),
        }),
        Concept::All => view.each(|members, _| f64::from(*members == *domain.members)),
        _ => return None,
    })
}
