//! How well a word such as "button" or "icon" fits each element. People go by looks, and a `type` is a programmer's.

use super::prominence;
use super::situation::Situation;
use crate::reference::coefficients::WidgetCoefficients;
use crate::reference::world::entity::Entity;
use crate::reference::world::ramp;
use crate::reference::world::widget::Widget;
use crate::words::labels::Role;

/// A picture is seldom smaller than this share of a typical object's length.
const TINY: f64 = 0.7;

pub fn table(situation: &Situation, named: Widget) -> Vec<f64> {
    let (fits, leeway) = (&situation.coefficients.widget, situation.leeway());
    let fit = |entity: &Entity| {
        let has = |role: Role| entity.has_label(role);
        let by_type = match entity.stated.widget {
            Some(actual) => type_fit(named, actual, fits, leeway),
            None if named == Widget::Item => 1.0,
            None if !situation.record.has_labels => 0.0,
            None if named == Widget::Entry && situation.record.has_captions => 1.0,
            None if has(Role::Kind) => fits.other_thing,
            None => fits.untyped,
        };
        let by_looks = match named {
            Widget::Image if is_tiny(entity, situation.board.unit) => fits.picture_like_icon,
            _ if entity.stated.widget == Some(named) && named != Widget::Text => 1.0,
            Widget::Icon => icon_likeness(entity, situation.board.unit, fits),
            Widget::Image if has(Role::Caption) => fits.picture_with_text,
            Widget::Text | Widget::Heading if !has(Role::Caption) => fits.text_without_text,
            _ => 1.0,
        };
        // So that "the first image" does not count a backdrop.
        by_type * by_looks * prominence::of_background(situation, entity)
    };
    situation.board.entities.iter().map(fit).collect()
}

fn type_fit(named: Widget, actual: Widget, fits: &WidgetCoefficients, leeway: f64) -> f64 {
    use Widget::*;
    match (named, actual) {
        _ if named == actual => 1.0,
        (Icon, Button | Link | Tab) | (Entry | Item, Card) => 1.0,
        (Entry | Item, Image) => fits.entry_for_image,
        (Entry | Item, Choice | Link | Text | Heading) => fits.entry_for_text,
        (Item, _) => fits.item_for_control,
        (Icon, Image) | (Image, Icon) => fits.icon_for_image,
        (Button, Icon | Image) => fits.button_for_image,
        (Image, Button) => fits.image_for_button,
        (Choice, _) if actual.is_pressed() => 1.0,
        (Choice, _) => fits.choice_for_any,
        (Text, Heading) | (Checkbox | Switch, Checkbox | Switch) | (Field, Menu) => fits.close_kind,
        (Text, _) => fits.text_for_any,
        (Heading, Text) | (Button | Link | Tab | Menu, Text) => fits.control_for_text * leeway,
        (Button, _) if actual.is_pressed() => fits.button_for_control,
        _ if named.is_pressed() && actual.is_pressed() => fits.other_control * leeway,
        _ => fits.other_element * leeway,
    }
}

fn is_tiny(entity: &Entity, unit: f64) -> bool {
    entity.area > 0.0 && entity.area.sqrt() < TINY * unit
}

/// An icon is small and about as wide as it is high.
fn icon_likeness(entity: &Entity, unit: f64, fits: &WidgetCoefficients) -> f64 {
    if entity.area == 0.0 {
        return 1.0;
    }
    let is_squarish = ramp(entity.elongation(), fits.icon_elongation + 1.0, fits.icon_elongation);
    let is_small = ramp(entity.area.sqrt() / unit, 2.0 * fits.icon_size, fits.icon_size);
    fits.unlike_icon + (1.0 - fits.unlike_icon) * is_squarish * is_small
}
