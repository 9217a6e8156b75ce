//! The numbers behind the built-in concepts and grammar. Some are fitted and the rest set by judgement: see
//! docs/network.md.
//!
//! Most are fits: how well, from 0 to 1, a word suits a referent that is not its best example. Lengths are in typical
//! object lengths, angles in degrees, and differences of size in natural logarithms of the area.

#[cfg(not(target_arch = "wasm32"))]
use std::ops::RangeInclusive;

#[cfg(not(target_arch = "wasm32"))]
use crate::{ErrorCode, Result};

#[cfg(not(target_arch = "wasm32"))]
const FIT: RangeInclusive<f64> = 1e-6..=1.0;
#[cfg(not(target_arch = "wasm32"))]
const ODDS: RangeInclusive<f64> = 1e-3..=1e3;
#[cfg(not(target_arch = "wasm32"))]
const SCALE: RangeInclusive<f64> = 1e-2..=1e2;

/// Declares each coefficient once: its group, name, built-in value and range.
macro_rules! coefficients {
    ($(
        $(#[$about_group:meta])* $group:ident: $Group:ident {
            $($(#[$about:meta])* $name:ident = $value:literal in $range:expr,)*
        }
    )*) => {
        /// The numbers behind the built-in concepts and grammar, each with a name such as `number.unmarked_set`.
        #[derive(Debug, Clone, PartialEq)]
        pub struct Coefficients {
            $($(#[$about_group])* pub(super) $group: $Group,)*
        }

        $(
            #[derive(Debug, Clone, PartialEq)]
            pub(super) struct $Group {
                $($(#[$about])* pub $name: f64,)*
            }
        )*

        impl Default for Coefficients {
            fn default() -> Self {
                Self { $($group: $Group { $($name: $value,)* },)* }
            }
        }

        #[cfg(not(target_arch = "wasm32"))]
        impl Coefficients {
            fn slots(&mut self) -> Vec<(&'static str, RangeInclusive<f64>, &mut f64)> {
                vec![$($((concat!(stringify!($group), ".", stringify!($name)), $range, &mut self.$group.$name),)*)*]
            }
        }
    };
}

coefficients! {
    /// What holds for every word.
    word: WordCoefficients {
        /// P(w | ELSE). It is so small that a word which fits no object gives "nothing", however salient one is.
        epsilon = 1e-8 in 1e-12..=1e-2,
        /// The fit of a matter of degree, such as 右 or それ, to "nothing". A merely poor fit still beats it.
        nothing = 0.05 in FIT,
        /// An object is among those that a word fits if its fit is at least this share of the best.
        least_share = 0.3 in FIT,
        /// Its fit must also be at least this.
        least_fit = 1e-3 in FIT,
    }
    /// The weights of a phrase's other readings, against 1 for its plainest.
    reading: ReadingCoefficients {
        /// A pause between two nouns as "and": 正方形、平行四辺形.
        pause_as_and = 0.1 in ODDS,
        /// "the big and red one" as one object.
        joined_adjectives = 2.0 in ODDS,
        /// "the red and blue triangles" as triangles that are each both colours.
        joined_adjectives_plural = 0.1 in ODDS,
        /// "the left of the two triangles" as one of the two.
        side_of_plural = 3.0 in ODDS,
        /// 赤の右の三角 as the red triangle on the right.
        colour_of_target = 2.0 in ODDS,
        /// 赤の右, without a noun, as the red one on the right.
        colour_of_bare_target = 0.1 in ODDS,
        /// 大きい三角の右の方 as one of the large triangles.
        side_within_landmark = 8.0 in ODDS,
        /// The same when the target has a noun of its own.
        named_side_within_landmark = 0.05 in ODDS,
        /// 加藤の編集ボタン as a button that belongs to 加藤, against one that both words describe.
        possession = 0.057 in ODDS,
        /// "The spoon in the mug" as two objects, against one that both nouns describe.
        containment = 5.0 in ODDS,
    }
    /// Shapes, sizes and labels.
    appearance: AppearanceCoefficients {
        /// "Rhombus" for a parallelogram, and "diamond" too unless a square stands on its corner.
        diamond_for_parallelogram = 0.9 in FIT,
        /// A name that is loosely true: "rectangle" for a square, or "circle" for an oval.
        loose_shape = 0.4 in FIT,
        /// The name of a similar shape: "square" for a rectangle.
        similar_shape = 0.1 in FIT,
        /// "Rectangle" or "trapezoid", for a parallelogram.
        distant_shape = 0.05 in FIT,
        /// A lexicon's quoted text that is only a part of an object's label.
        part_of_label = 0.1 in FIT,
        /// A size word fits fully within this share of the range of sizes.
        size_tolerance = 0.1 in 0.0..=0.25,
        /// "Large" and "small" no longer fit at this share of the range.
        size_limit = 0.58 in 0.3..=1.0,
        /// "Medium" no longer fits at this share of the range.
        medium_limit = 0.48 in 0.3..=1.0,
        /// The least fit of a size word when all objects of the kind have one size.
        size_of_equals = 0.1 in FIT,
        /// "Pointing up" fits fully within this angle.
        facing_tolerance = 12.0 in 0.0..=30.0,
        /// It no longer fits at this angle.
        facing_limit = 65.0 in 35.0..=120.0,
        /// The least fit of "isolated" to an object that touches no other.
        isolated = 0.3 in FIT,
    }
    /// Open words, which are matched against labels. A fit of 1 is an object's whole caption.
    name: NameCoefficients {
        /// The least fit of words that are only a part of a label.
        part_of_label = 0.033 in FIT,
        /// The fit rises from that with the share of the label that is said, to this power.
        coverage_power = 2.0 in 0.3..=6.0,
        /// A word of a description or another attribute, where objects have captions.
        detail = 1.0 in FIT,
        /// A word of an object's `type`.
        kind = 0.59 in FIT,
        /// A word of the row or card that an object is in.
        context = 0.3 in FIT,
        /// A word of what an object was called earlier. In a scene without labels that counts fully.
        coined = 0.3 in FIT,
        /// Another form of a label's word.
        inflected = 1.0 in FIT,
        /// A label's word with one slip.
        misspelt = 0.033 in FIT,
        /// The beginning or the end of a label's word.
        affix = 0.0033 in FIT,
        /// One kanji of a label's word.
        one_kanji = 0.05 in FIT,
        /// A synonym or a translation.
        meaning = 1.0 in FIT,
        /// The same when another label has the very word.
        meaning_beside_same = 0.26 in FIT,
        /// A less close meaning falls off by this power.
        meaning_power = 1.1 in 0.3..=8.0,
        /// That power is multiplied by this in a scene that names every object.
        meaning_power_if_named = 1.7 in 1.0..=6.0,
        /// Each word that no label has, beside one that fits.
        extra_word = 0.067 in FIT,
        /// The same when no label is in that word's script.
        extra_foreign_word = 0.1 in FIT,
        /// Each word that only other objects' labels have.
        word_of_another = 0.01 in FIT,
        /// Each person's name or owner that the object lacks.
        absent_owner = 3.7e-5 in FIT,
        /// Once more, if the word that the object lacks is the noun that the others qualify.
        without_head = 0.6 in FIT,
        /// Once more, if the label also has words that were not said.
        substituted = 0.017 in FIT,
        /// An object whose label lacks a verb that another's has.
        without_hint = 0.9 in FIT,
        /// An element without a caption, for the words of a caption beside it.
        caption_beside = 0.067 in FIT,
        /// That is halved at this gap.
        caption_reach = 0.29 in SCALE,
        /// Words that fit none of an object's labels, if it has a caption.
        despite_caption = 1.2e-6 in FIT,
        /// If it has only a description or the like.
        despite_detail = 0.0045 in FIT,
        /// If it has only a kind.
        despite_kind = 3.7e-6 in FIT,
        /// If it has no label.
        without_label = 1e-3 in FIT,
        /// In a scene without labels. It is below the prior of "nothing", which so wins without being certain.
        in_bare_scene = 2e-4 in 1e-6..=2e-4,
        /// The least for any object in a scene without labels, when the phrase has a noun of the lexicon too.
        beside_noun = 0.02 in FIT,
        /// The least when no label is in the words' script.
        foreign = 2.1e-6 in FIT,
        /// The least when the phrase points too, as in "that gadget".
        beside_pronoun = 1e-3 in FIT,
        /// The least when they say what an icon or a picture shows.
        pictured = 0.00017 in FIT,
        /// Their fit to "nothing" if each fits some object.
        nothing = 0.3 in FIT,
    }
    /// The kinds of element on a page.
    widget: WidgetCoefficients {
        /// "Icon" for an image, and the reverse.
        icon_for_image = 1.0 in FIT,
        /// "Button" for an image.
        button_for_image = 0.9 in FIT,
        /// "Image" for a button.
        image_for_button = 0.052 in FIT,
        /// "Option" for what cannot be pressed.
        choice_for_any = 0.0037 in FIT,
        /// "Switch" for a checkbox, "text" for a heading.
        close_kind = 0.4 in FIT,
        /// "Text" for another element.
        text_for_any = 0.3 in FIT,
        /// "Button" or "link" for text.
        control_for_text = 0.088 in FIT,
        /// "Button" for a link or another control.
        button_for_control = 0.05 in FIT,
        /// Any other control's name for another.
        other_control = 0.00021 in FIT,
        /// "Product" or "bar" for an image.
        entry_for_image = 0.17 in FIT,
        /// The same for a link or a text.
        entry_for_text = 0.01 in FIT,
        /// "Item" for a control.
        item_for_control = 0.01 in FIT,
        /// Any other mismatch.
        other_element = 0.03 in FIT,
        /// Any such word for a thing that is no element, such as a mug.
        other_thing = 1e-4 in FIT,
        /// Any such word for an object without a `type`.
        untyped = 0.2 in FIT,
        /// "Image" for another element that has a caption.
        picture_with_text = 0.2 in FIT,
        /// "Image" for what looks like an icon.
        picture_like_icon = 0.5 in FIT,
        /// "Text" for an element without a caption.
        text_without_text = 0.3 in FIT,
        /// "Icon" for what is large or long.
        unlike_icon = 0.05 in FIT,
        /// An icon's longer side is up to this many times its shorter.
        icon_elongation = 2.6 in 1.0..=5.0,
        /// An icon is up to this long.
        icon_size = 1.7 in 0.3..=5.0,
    }
    /// How likely an object of a scene with labels is to be spoken of at all.
    prominence: ProminenceCoefficients {
        /// A divider or a backdrop.
        background = 0.2 in FIT,
        /// An object without any label.
        blank = 1.0 in FIT,
        /// One that the latest report of several objects' positions left out.
        out_of_sight = 0.3 in 0.05..=1.0,
        /// That is halved again when it has been out of sight for this many seconds.
        sight_half_life = 30.0 in 0.1..=1000.0,
        /// One that was mentioned, but not last.
        mentioned_earlier = 0.76 in 0.1..=1.0,
        /// One that was never mentioned, while others were.
        unmentioned = 0.92 in 0.1..=1.0,
        /// An element of a page that has neither a `type` nor a caption.
        plain = 0.5 in FIT,
        /// Something that is not in the scene, where the scene is rough. Words that fit nothing prove little there.
        nothing_if_rough = 0.26 in 0.02..=1.0,
    }
    /// The other concepts in a scene with labels, which is only a rough record of a page or a room.
    page: PageCoefficients {
        /// P(w | ELSE) of a spatial relation.
        relation_epsilon = 0.00059 in FIT,
        /// That of a side or a size.
        side_epsilon = 1e-3 in FIT,
        /// That of a superlative or an ordinal.
        order_epsilon = 3.3e-5 in FIT,
        /// That of a count or a plural.
        number_epsilon = 0.024 in FIT,
        /// That of a word that recalls an operation.
        history_epsilon = 1e-4 in FIT,
        /// What is left of these, and of a wrong kind of element, in a scene that names every object.
        leeway_if_named = 0.0011 in FIT,
        /// A spatial relation to a landmark that the scene lacks.
        unseen_landmark = 0.02 in FIT,
        /// Belonging to, or being in, something that the scene lacks.
        unseen_owner = 0.00017 in FIT,
        /// A colour, for an object that states none.
        unstated_colour = 0.005 in FIT,
        /// "Square" or "box", for an outline that may be only a bounding box.
        shape_of_box = 0.3 in FIT,
        /// Any other shape, for such an outline.
        unstated_shape = 3e-4 in FIT,
        /// The fit of a kind of element to "nothing".
        nothing_widget = 1.0 in FIT,
        /// That of a spatial relation.
        nothing_related = 0.3 in FIT,
        /// That of a side, a number or a demonstrative.
        nothing_degree = 0.2 in FIT,
        /// The posterior is raised to this power.
        sharpness = 0.87 in 0.3..=1.5,
        /// The power is multiplied by this where no object has a caption or a kind of its own, as on a screen of icons.
        /// Any less, and a clear place in a gallery of unnamed images would come out under one half.
        sharpness_unnamed = 0.72 in 0.72..=1.0,
        /// It is multiplied by this where a camera reports the objects, whose labels are a detector's guesses.
        sharpness_filmed = 0.7 in 0.2..=1.0,
        /// It is multiplied by this for a pronoun when no hand or cursor is recorded, since people point all the same.
        sharpness_unseen_gesture = 0.7 in 0.1..=1.0,
        /// It is multiplied by this when "nothing" wins and some word is unknown, which may be a name that is missing.
        sharpness_of_nothing = 0.35 in 0.1..=0.35,
    }
    /// Words that recall what has happened.
    history: HistoryCoefficients {
        /// "The one you moved", for one that was moved before another was.
        done_earlier = 0.3 in FIT,
        /// "The one you are holding", for the one last let go.
        held_last = 0.05 in FIT,
        /// "The one you are pointing at", for the one that the cursor last left.
        pointed_last = 0.1 in FIT,
        /// さっきの, for what was mentioned or handled, but not last.
        earlier_not_last = 0.4 in FIT,
        /// さっきの, for what was never mentioned or handled.
        earlier_never = 0.02 in FIT,
        /// "The previous one", for anything but the referent before the latest.
        not_previous = 0.01 in FIT,
    }
    /// こ, そ, あ and "it".
    demonstrative: DemonstrativeCoefficients {
        /// The least fit within a set that was mentioned or circled: the その of その右の三角 can be about the set.
        within_set = 0.5 in FIT,
        /// こ, for what was last mentioned or attended to but is not at hand.
        this_recent = 0.4 in FIT,
        /// そ, for what is only pointed at or was last attended to.
        that_pointed = 0.7 in FIT,
        /// "It", for the same.
        it_pointed = 0.3 in FIT,
        /// こ, そ or "it", for anything else.
        unattended = 0.1 in FIT,
        /// あれ, for what is at hand or was just mentioned.
        yon_near_pronoun = 0.001 in FIT,
        /// あの with a noun, for the same.
        yon_near = 0.1 in FIT,
        /// あ, for something new right beside the cursor.
        yon_new = 0.1 in 1e-6..=0.5,
        /// What is added to that far from the cursor.
        yon_far_gain = 0.2 in 0.0..=0.5,
        /// The distance at which half of that is added.
        yon_half_distance = 5.0 in SCALE,
    }
    /// "The other", "the rest" and "not".
    other: OtherCoefficients {
        /// "The other one", for an object unlike the one in focus when that has a twin.
        not_twin = 0.05 in FIT,
        /// For an object of another kind, when there is one of the same.
        other_kind = 0.01 in FIT,
        /// For one of several that are left when a set is in focus.
        one_of_rest = 0.05 in FIT,
        /// For a set that is only a part of those that are left.
        part_of_rest = 0.1 in FIT,
        /// "The rest", for all that were not mentioned, handled or just circled.
        rest_untouched = 0.3 in 1e-6..=0.6,
        /// "The rest", for all that are not in focus.
        rest_unfocused = 0.1 in 1e-6..=0.4,
        /// "Not that one" rules an object out unless it has more than this chance of not being that one.
        denial_doubt = 0.15 in 0.0..=0.9,
    }
    /// Counts, plurals and lists.
    number: NumberCoefficients {
        /// "Two", for a pair that nothing sets apart.
        arbitrary_count = 0.05 in FIT,
        /// A plural, for a set that nothing sets apart.
        arbitrary_plural = 0.01 in FIT,
        /// "Those", for such a set.
        arbitrary_those = 0.2 in FIT,
        /// "Those", for everything in the scene that fits.
        those_everything = 0.2 in FIT,
        /// "All" or a plural, for all of a domain that is smaller than the scene.
        all_of_domain = 0.03 in FIT,
        /// "All the rest" and the like, for one object.
        all_of_one = 0.01 in FIT,
        /// An expression that marks no number, for a set that was not just pointed out.
        unmarked_set = 0.01 in FIT,
        /// "The ones on the right" are within this share of the range from its end.
        side_reach = 0.45 in 0.0..=1.0,
        /// "The rightmost ones" are within this share.
        end_reach = 0.02 in 0.0..=1.0,
        /// "A and B" fits fully while each part has at least this chance of a referent of its own.
        distinct_parts = 0.02 in FIT,
    }
    /// 図形, "figure".
    figure: FigureCoefficients {
        /// For one object, when some objects touch.
        single = 0.01 in FIT,
        /// "Every shape", for everything that fits, when some objects touch.
        everything = 0.3 in FIT,
        /// For a set that was just mentioned or circled but does not hang together.
        highlighted = 0.2 in FIT,
        /// For any other set that does not hang together.
        scattered = 0.001 in FIT,
    }
    /// Sides, superlatives and ordinals. Values along an axis are in the units of a length.
    axis: AxisCoefficients {
        /// The least fit of a side to the only object that the other words fit.
        lone_object = 0.2 in FIT,
        /// A superlative or an ordinal within a set that was mentioned or circled, rather than the scene.
        within_set = 0.03 in FIT,
        /// A side is measured over at least this range, so that nearly level objects all fit.
        least_range = 0.5 in SCALE,
        /// A superlative or an ordinal loses a factor of e at this distance from its place.
        tolerance = 0.04 in SCALE,
        /// For a set that has all the objects that are compared.
        whole_set = 0.1 in FIT,
        /// The most for a set that leaves out an object further along.
        inner_set = 0.05 in FIT,
        /// The distance from a stated "small" to a stated "large".
        size_class_range = 2.0 in SCALE,
        /// The distance that a factor of e in length or height makes.
        length_scale = 3.0 in SCALE,
        /// The distance from black to white.
        lightness_range = 5.0 in SCALE,
    }
    /// Relations to a landmark. Of the objects that one is true of, that with the most merit fits best.
    relation: RelationCoefficients {
        /// The fit is the share of the best merit, to this power.
        sharpness = 3.0 in 0.1..=10.0,
        /// The power for a plural with "near", "next to" or "far".
        plural_sharpness = 0.5 in 0.1..=10.0,
        /// The least share for a plural with any other relation.
        plural_least = 0.6 in FIT,
        /// "Right of" loses a factor of e at this angle.
        direction_spread = 45.0 in 10.0..=90.0,
        /// Past this angle it also fades out.
        direction_fade = 70.0 in 30.0..=79.0,
        /// At this angle it is false.
        direction_limit = 88.0 in 80.0..=120.0,
        /// Added to the distance by which "right of" ranks objects, so that the nearest do not win outright.
        direction_offset = 0.3 in SCALE,
        /// "Next to" is half true at this gap.
        next_to_reach = 3.0 in SCALE,
        /// Added to the gap by which "next to" ranks objects.
        next_to_offset = 0.2 in SCALE,
        /// Added to the gap by which "near" ranks objects.
        near_offset = 0.3 in SCALE,
        /// How much the distance between centres counts for "near", beside the gap.
        near_center_weight = 0.5 in 0.0..=10.0,
        /// "Touching", for an object that almost touches.
        almost_touching = 0.03 in FIT,
        /// An object almost touches within this gap.
        almost_touching_gap = 0.05 in 0.0..=0.15,
        /// At this gap it no longer does.
        almost_touching_limit = 0.3 in 0.2..=2.0,
        /// "The same size" is fully true within this difference.
        same_size_tolerance = 0.075 in 0.0..=0.2,
        /// At this difference it is false.
        same_size_limit = 0.45 in 0.25..=2.0,
        /// How much "the same shape" prefers the same size too.
        same_shape_size_weight = 2.0 in 0.0..=10.0,
        /// "Between" is fully true within this share of the line between two landmarks, from its middle.
        between_tolerance = 0.35 in 0.0..=0.45,
        /// At this share it is false.
        between_limit = 0.55 in 0.5..=1.0,
        /// It loses a factor of e this far to the side, as a share of that line.
        between_spread = 0.35 in SCALE,
        /// Added to the distance to the side by which it ranks objects.
        between_offset = 0.1 in SCALE,
    }
    /// Rows, columns and reading order, and relations between boxes.
    layout: LayoutCoefficients {
        /// "The second row", counting only the rows of what the other words fit.
        line_of_fitting = 0.2 in FIT,
        /// The same, counting the rows of every kind of object.
        line_of_all = 0.1 in FIT,
        /// "The next one", for any other object.
        not_next = 0.03 in FIT,
        /// "The previous one", for the referent before the latest.
        earlier_referent = 0.3 in FIT,
        /// "After X" loses this factor for each object in between.
        further_step = 0.05 in FIT,
        /// "The second image", for the second of several that have one size, but not of all.
        nth_of_series = 0.3 in FIT,
        /// A rank needs several objects. If the words fit too few well, those count that they fit with this share.
        wider_share = 0.1 in FIT,
        /// "The second button at the bottom" counts those within this share of the range from that side.
        side_reach = 0.12 in 0.0..=0.45,
        /// A side is as exacting as it is among a few objects, until there are this many.
        crowd = 12.0 in SCALE,
        /// The power to which the probabilities of a page's possible landmarks are raised.
        landmark_clarity = 1.5 in 1.0..=4.0,
        /// A corner of a page is this many times as exacting as a side.
        corner = 2.0 in 1.0..=10.0,
        /// How much the distance between centres counts for the order of boxes on one side, beside the gap.
        center_weight = 0.2 in 0.0..=10.0,
        /// How fast a box loses merit as it slips out of line with its landmark.
        misalignment = 8.0 in 0.0..=30.0,
        /// The least truth of "below" for a box that is wholly lower, when several are counted or meant.
        wholly_beyond = 0.5 in FIT,
        /// A side or "next to", for an object within its landmark or around it.
        nested = 0.1 in FIT,
        /// The merit of "next to" for a box above or below the landmark, against one on its row.
        next_to_in_column = 0.3 in FIT,
        /// The same for a box on its left, against one on its right.
        next_to_before = 1.0 in FIT,
    }
    /// 加藤の, "for Mori" and "in the mug".
    belonging: BelongingCoefficients {
        /// When the owner is itself what the other words describe: the Save button does not own the button beside it.
        self_described = 0.02 in FIT,
        /// "The card for Mori" loses this factor for each card that is closer around the name.
        outer_container = 0.05 in FIT,
        /// How much further an object on the owner's row counts as being if it comes before the owner.
        before_name = 3.0 in SCALE,
        /// For an object on the owner's row, when one just like it is nearer.
        further_twin = 0.03 in FIT,
        /// For an object right above or below the owner.
        in_column = 0.1 in FIT,
        /// That is halved at this gap.
        column_reach = 1.0 in SCALE,
        /// For what is only beside a container, and not in it.
        beside_container = 0.09 in FIT,
    }
}

/// One of the [`Coefficients`].
#[cfg(not(target_arch = "wasm32"))]
#[derive(Debug, Clone, PartialEq)]
pub struct Coefficient {
    /// Its group and its own name, such as `number.unmarked_set`.
    pub name: &'static str,
    /// Its present value.
    pub value: f64,
    /// The values that it can take, whatever the others are.
    pub range: RangeInclusive<f64>,
}

#[cfg(not(target_arch = "wasm32"))]
impl Coefficients {
    /// Every coefficient, always in the same order.
    pub fn list(&self) -> Vec<Coefficient> {
        let mut copy = self.clone();
        copy.slots().into_iter().map(|(name, range, value)| Coefficient { name, value: *value, range }).collect()
    }

    /// Changes the coefficient called `name`.
    ///
    /// # Errors
    ///
    /// [`ErrorCode::InvalidArgument`] if none has that name, or `value` is outside its range.
    pub fn set(&mut self, name: &str, value: f64) -> Result<()> {
        let Some((_, range, slot)) = self.slots().into_iter().find(|(known, ..)| *known == name) else {
            return Err(ErrorCode::InvalidArgument.because(format!("no coefficient is called \"{name}\"")));
        };
        if !range.contains(&value) {
            let (least, most) = range.into_inner();
            return Err(ErrorCode::InvalidArgument.because(format!("{name}: {value} is not from {least} to {most}")));
        }
        *slot = value;
        Ok(())
    }
}
