//! An action's roles, and which of them takes each part of a clause.

use compact_str::CompactString;

use crate::Result;
use crate::understand::frame::Frame;
use crate::words::file::invalid;

pub const OBJECT: &str = "object";
pub const TARGET: &str = "target";
pub const PLACE: &str = "place";
pub const DIRECTION: &str = "direction";
pub const ROTATION: &str = "rotation";
pub const AMOUNT: &str = "amount";
pub const ANGLE: &str = "angle";
pub const BUILT_IN_ROLES: [&str; 7] = [OBJECT, TARGET, PLACE, DIRECTION, ROTATION, AMOUNT, ANGLE];

#[derive(Debug, Clone, PartialEq)]
pub struct Action {
    pub name: CompactString,
    pub roles: Vec<Roles>,
    /// Some action of the lexicon has a `rotation` or an `angle`, so a `direction` or an `amount` takes no turn.
    pub has_turning_rival: bool,
}

/// `place|direction` or `amount?`: roles of which one is to be filled.
#[derive(Debug, Clone, PartialEq)]
pub struct Roles {
    pub names: Vec<CompactString>,
    pub is_optional: bool,
}

impl Roles {
    pub fn parse(written: &str) -> Result<Self> {
        let names = written.strip_suffix('?').unwrap_or(written).split('|');
        Ok(Self { names: names.map(identifier).collect::<Result<_>>()?, is_optional: written.ends_with('?') })
    }
}

/// The name of an action, a role or a value.
pub fn identifier(written: &str) -> Result<CompactString> {
    let is_allowed = |character: char| character.is_alphanumeric() || matches!(character, '_' | '-' | '.');
    if written.is_empty() || !written.chars().all(is_allowed) {
        return Err(invalid(format!("`{written}` is no name: use letters, digits, _, - and .")));
    }
    Ok(written.into())
}

impl Action {
    pub fn has(&self, role: &str) -> bool {
        self.roles.iter().any(|roles| roles.names.iter().any(|name| name == role))
    }

    pub fn requires(&self, role: &str) -> bool {
        self.roles.iter().any(|roles| !roles.is_optional && roles.names.iter().any(|name| name == role))
    }

    pub fn turns(&self) -> bool {
        self.has(ROTATION) || self.has(ANGLE)
    }

    /// Whether it takes a second object, as a target or as the landmark of a place.
    pub fn takes_landmark(&self) -> bool {
        self.has(PLACE) || self.has(TARGET)
    }

    /// Whether it has any role beside its object.
    pub fn has_details(&self) -> bool {
        self.roles.iter().any(|roles| roles.names != [OBJECT])
    }

    /// The role that takes the frame's place or direction, if it has one and a role does.
    pub fn role_of_way(&self, frame: &Frame) -> Option<&'static str> {
        let way = &frame.slots.way;
        let is_place = frame.has_destination() || way.relation.is_some();
        let is_far = way.is_edge || (way.is_extreme && !frame.slots.has_amount() && frame.slots.repeat.is_none());
        let preferred: &[&str] = if way.spin.is_some() {
            if is_place {
                &[]
            } else if self.has_turning_rival {
                &[ROTATION]
            } else {
                &[DIRECTION]
            }
        } else if frame.landmark.is_some() && way.side.is_none() && way.place.is_none() {
            &[TARGET, PLACE]
        } else if is_place || (way.is_edge && way.side.is_none()) {
            &[PLACE]
        } else if way.side.is_none() {
            &[]
        } else if is_far && !self.turns() {
            &[PLACE, DIRECTION]
        } else {
            &[DIRECTION, ROTATION, PLACE]
        };
        preferred.iter().copied().find(|role| self.has(role))
    }

    /// The role that takes the frame's amount, if it has one and a role does.
    pub fn role_of_amount(&self, frame: &Frame) -> Option<&'static str> {
        let slots = &frame.slots;
        let preferred: &[&str] = match slots.amount.unit.as_deref() {
            _ if !slots.has_amount() => &[],
            _ if slots.has_angle() && self.has_turning_rival => &[ANGLE],
            None | Some("time" | "step") => &[AMOUNT, ANGLE],
            Some(_) => &[AMOUNT],
        };
        preferred.iter().copied().find(|role| self.has(role))
    }

    pub fn takes_way(&self, frame: &Frame) -> bool {
        !frame.has_way() || self.role_of_way(frame).is_some()
    }

    /// "Once" and "a bit" go with any action, since they often only soften a request.
    pub fn takes_amount(&self, frame: &Frame) -> bool {
        let amount = &frame.slots.amount;
        let is_once = amount.number == Some(1.0) && matches!(amount.unit.as_deref(), Some("time" | "step"));
        amount.number.is_none() || is_once || self.role_of_amount(frame).is_some()
    }

    pub fn takes_values(&self, frame: &Frame) -> bool {
        frame.slots.values.iter().all(|(role, _)| self.has(role))
    }

    /// Whether it has a role for everything that the frame says.
    pub fn takes(&self, frame: &Frame) -> bool {
        self.takes_way(frame) && self.takes_amount(frame) && self.takes_values(frame)
    }

    /// Whether the frame says something for this role.
    pub fn is_filled(&self, role: &str, frame: &Frame) -> bool {
        match role {
            OBJECT => frame.object.is_some(),
            _ if [self.role_of_way(frame), self.role_of_amount(frame)].contains(&Some(role)) => true,
            _ => frame.slots.values.iter().any(|(own, _)| own == role),
        }
    }

    /// The first role beside the object that must be filled and is not.
    pub fn missing_role(&self, frame: &Frame) -> Option<&CompactString> {
        let is_missing = |roles: &&Roles| !roles.names.iter().any(|role| role == OBJECT || self.is_filled(role, frame));
        self.roles.iter().filter(|roles| !roles.is_optional).find(is_missing).map(|roles| &roles.names[0])
    }
}
