//! What people call the parts of the built-in goals.

/// For each goal, its parts by their names in the lexicon, each with the ids of its slots.
const REGIONS: [(&str, &[(&str, &str)]); 8] = [
    ("bridge", &[("head", "6"), ("roof", "6"), ("body", "3457"), ("foot", "12")]),
    ("chapel", &[("head", "46"), ("roof", "347"), ("neck", "6"), ("body", "12"), ("foot", "125")]),
    ("duck", &[("beak", "5"), ("head", "56"), ("neck", "47"), ("body", "123"), ("tail", "2")]),
    ("fish", &[("beak", "12"), ("head", "12"), ("body", "456"), ("wing", "3457"), ("tail", "37")]),
    ("fox", &[("beak", "3"), ("head", "3"), ("neck", "2"), ("body", "12"), ("tail", "7"), ("foot", "456")]),
    ("lamp", &[("head", "12"), ("roof", "12"), ("neck", "456"), ("body", "456"), ("foot", "37")]),
    (
        "rocket",
        &[("beak", "3"), ("head", "3"), ("roof", "3"), ("body", "12"), ("wing", "45"), ("tail", "67"), ("foot", "6")],
    ),
    ("teapot", &[("beak", "57"), ("head", "4"), ("roof", "4"), ("body", "12"), ("handle", "3"), ("foot", "6")]),
];

/// The ids of the slots that make this part of the goal, one character each, if it has such a part.
pub fn slots_of(goal: &str, region: &str) -> Option<&'static str> {
    let (_, regions) = REGIONS.iter().find(|(name, _)| *name == goal)?;
    regions.iter().find(|(name, _)| *name == region).map(|(_, slots)| *slots)
}
