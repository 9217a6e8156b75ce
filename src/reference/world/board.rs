//! The objects as they are now, and which of them touch.

use std::sync::OnceLock;

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use rustc_hash::FxHashMap;

use super::entity::{Entity, Stated};
use super::{Members, has, median, set_of};
use crate::reference::limits::{MAX_OBJECTS, MAX_SCENE_VERTICES};
use crate::scene::geometry::{self, Bounds, length, minus};
use crate::scene::{Center, Point, SceneObject};
use crate::{Error, ErrorCode, Result};

/// The paper's l, 2 pixels between pieces about 100 across, as a share of a typical object's size.
const CONTACT: f64 = 0.02;
/// The nearest and the furthest object count as at least this many typical lengths apart.
const LEAST_DEPTH_RANGE: f64 = 4.0;
/// Keeps a pile of objects on one spot from costing quadratic time.
const MAX_CONTACTS: usize = 64;

/// Building the index costs about as much as looking through all objects this many times.
const SCANS_PER_INDEX: usize = 64;

/// The boxes of some objects, to be searched by place.
pub type Index = RTree<GeomWithData<Rectangle<Point>, usize>>;

/// All objects, by index.
#[derive(Debug, Clone)]
pub struct Board {
    pub entities: Vec<Entity>,
    /// The length of a typical object, so that no rule depends on the scale of the coordinates.
    pub unit: f64,
    pub everything: Members,
    indices: FxHashMap<String, usize>,
    tree: OnceLock<Index>,
    contacts: OnceLock<Vec<OnceLock<Vec<usize>>>>,
    /// Hit tests since anything moved.
    scans: usize,
}

impl Board {
    pub fn new(objects: &[SceneObject], read_attributes: impl Fn(&SceneObject) -> Stated) -> Result<Self> {
        check_size(objects.iter().map(|object| object.outline.as_ref().map_or(0, Vec::len)))?;
        let (mut entities, mut indices) = (Vec::with_capacity(objects.len()), FxHashMap::default());
        for (index, object) in objects.iter().enumerate() {
            let here = |error: Error| error.at(format_args!("objects[{index}]"));
            if indices.insert(object.id.clone(), index).is_some() {
                return Err(here(used_twice(&object.id)));
            }
            entities.push(Entity::new(object, read_attributes(object)).map_err(here)?);
        }
        let (unit, everything) = (typical_length(&entities), (0..entities.len()).collect());
        Ok(Self { entities, unit, everything, indices, tree: OnceLock::new(), contacts: OnceLock::new(), scans: 0 })
    }

    pub fn len(&self) -> usize {
        self.entities.len()
    }

    pub fn index_of(&self, id: &str) -> Result<usize> {
        self.indices
            .get(id)
            .copied()
            .ok_or_else(|| ErrorCode::UnknownId.because(format!("no object has the id \"{id}\"")))
    }

    pub fn members_of(&self, ids: &[String]) -> Result<Members> {
        Ok(set_of(ids.iter().map(|id| self.index_of(id)).collect::<Result<Vec<_>>>()?))
    }

    pub fn ids_of(&self, members: &[usize]) -> Vec<String> {
        members.iter().map(|&object| self.entities[object].id.clone()).collect()
    }

    pub fn place(&mut self, object: usize, outline: Option<&[Point]>, center: Option<Center>) -> Result<()> {
        // A drag keeps the count, and sends too many events to add it up at each.
        if let Some(outline) = outline.filter(|outline| outline.len() > self.entities[object].outline.len()) {
            let vertices = |index: usize| if index == object { outline } else { &self.entities[index].outline }.len();
            check_size((0..self.len()).map(vertices))?;
        }
        self.entities[object].move_to(outline, center)?;
        self.forget_places();
        Ok(())
    }

    /// Puts `object` after all the others.
    pub fn add(&mut self, object: &SceneObject, stated: Stated) -> Result<()> {
        if self.indices.contains_key(&object.id) {
            return Err(used_twice(&object.id));
        }
        let entity = Entity::new(object, stated)?;
        let vertices = |index: usize| self.entities.get(index).unwrap_or(&entity).outline.len();
        check_size((0..self.len() + 1).map(vertices))?;
        self.indices.insert(object.id.clone(), self.len());
        self.entities.push(entity);
        self.recount();
        Ok(())
    }

    /// Takes `removed` away. The objects after it move up by one, so nothing of it is left behind.
    pub fn remove(&mut self, removed: usize) {
        self.indices.remove(&self.entities.remove(removed).id);
        for index in self.indices.values_mut() {
            *index -= usize::from(*index > removed);
        }
        self.recount();
    }

    fn recount(&mut self) {
        self.unit = typical_length(&self.entities);
        self.everything = (0..self.len()).collect();
        self.forget_places();
    }

    fn forget_places(&mut self) {
        (self.tree, self.contacts, self.scans) = Default::default();
    }

    /// The object under `point`. Of nested ones, the smallest.
    pub fn object_at(&mut self, point: Point) -> Option<usize> {
        self.scans = self.scans.saturating_add(1);
        let is_hit = |entity: &Entity| {
            if entity.area > 0.0 {
                entity.bounds.reaches(point, 0.0) && geometry::contains(&entity.outline, point)
            } else {
                entity.bounds.reaches(point, self.unit / 2.0)
            }
        };
        let order = |object: usize| {
            (self.entities[object].area, length(minus(self.entities[object].center, point)), self.len() - object)
        };
        let hits = self.candidates(point, self.unit / 2.0).filter(|&object| is_hit(&self.entities[object]));
        hits.reduce(|a, b| if order(a) < order(b) { a } else { b })
    }

    /// The object under `point`, or else the nearest within a typical object's length.
    pub fn object_near(&mut self, point: Point) -> Option<usize> {
        self.object_at(point).or_else(|| {
            let gap = |object: usize| (geometry::distance(&[point], &self.entities[object].outline), object);
            let near = self.candidates(point, self.unit).map(gap).filter(|&(gap, _)| gap <= self.unit);
            Some(near.reduce(|a, b| if a < b { a } else { b })?.1)
        })
    }

    /// The objects whose boxes come within `reach` of `point`.
    fn candidates(&self, point: Point, reach: f64) -> Box<dyn Iterator<Item = usize> + '_> {
        if self.scans.min(self.len()) > SCANS_PER_INDEX {
            Box::new(self.around(Bounds::of([point]), reach))
        } else {
            Box::new((0..self.len()).filter(move |&object| self.entities[object].bounds.reaches(point, reach)))
        }
    }

    pub fn center_of(&self, members: &[usize]) -> Point {
        let mean = |axis: usize| {
            members.iter().map(|&m| self.entities[m].center[axis]).sum::<f64>() / members.len().max(1) as f64
        };
        [mean(0), mean(1)]
    }

    pub fn gap(&self, a: usize, b: usize) -> f64 {
        let (a, b) = (&self.entities[a], &self.entities[b]);
        let (across, in_depth) = (a.gap_across(b), a.gap_in_depth(b));
        if in_depth > 0.0 { length([across, in_depth]) } else { across }
    }

    /// Whether some objects are further from the viewer than others.
    pub fn has_depth(&self) -> bool {
        self.depth_range() > 0.0
    }

    /// What counts as a typical object's length in depth. It is less than `unit` if depths have a smaller scale, as
    /// a camera's metres do beside its pixels.
    pub fn depth_unit(&self) -> f64 {
        if self.has_depth() { self.unit.min(self.depth_range() / LEAST_DEPTH_RANGE) } else { self.unit }
    }

    fn depth_range(&self) -> f64 {
        Bounds::of(self.entities.iter().filter_map(|entity| Some([entity.depth?, 0.0]))).size()[0]
    }

    /// All objects, the nearest to `point` first.
    pub fn nearest_to(&self, point: Point) -> impl Iterator<Item = usize> {
        self.tree().nearest_neighbor_iter(point).map(|entry| entry.data)
    }

    /// The objects that touch `object`.
    pub fn touching(&self, object: usize) -> &[usize] {
        let reach = CONTACT * self.unit;
        let find = || {
            let near = self.around(self.entities[object].bounds, reach).take(MAX_CONTACTS);
            near.filter(|&other| other != object && self.gap(object, other) <= reach).collect()
        };
        self.contacts.get_or_init(|| vec![OnceLock::new(); self.len()])[object].get_or_init(find)
    }

    /// The objects whose boxes come within `reach` of `bounds`.
    fn around(&self, Bounds { min, max }: Bounds, reach: f64) -> impl Iterator<Item = usize> {
        let around = AABB::from_corners(min.map(|low| low - reach), max.map(|high| high + reach));
        self.tree().locate_in_envelope_intersecting(around).map(|entry| entry.data)
    }

    /// What `start` reaches through contacts within `members`: the paper's perceptual grouping.
    pub fn group_around(&self, start: usize, members: &[usize]) -> Members {
        let mut seen = rustc_hash::FxHashSet::from_iter([start]);
        let mut open = vec![start];
        while let Some(object) = open.pop() {
            // In a pile nearly every contact has been seen, and that is the cheaper question.
            let is_new = |&&other: &&usize| !seen.contains(&other) && has(members, other) && seen.insert(other);
            open.extend(self.touching(object).iter().filter(is_new));
        }
        set_of(seen)
    }

    /// Every group of two or more touching objects within `members`.
    pub fn groups_within(&self, members: &[usize]) -> Vec<Members> {
        let mut grouped = vec![false; self.len()];
        let mut groups = Vec::new();
        for &object in members {
            if !grouped[object] && !self.touching(object).is_empty() {
                let group = self.group_around(object, members);
                for &member in group.iter() {
                    grouped[member] = true;
                }
                groups.extend((group.len() > 1).then_some(group));
            }
        }
        groups
    }

    pub fn index(&self, members: &[usize]) -> Index {
        let entry = |&object: &usize| {
            let Bounds { min, max } = self.entities[object].bounds;
            GeomWithData::new(Rectangle::from_corners(min, max), object)
        };
        RTree::bulk_load(members.iter().map(entry).collect())
    }

    fn tree(&self) -> &Index {
        self.tree.get_or_init(|| self.index(&self.everything))
    }
}

/// Refuses a scene that is too large, from the number of vertices of each object.
pub fn check_size(vertices: impl ExactSizeIterator<Item = usize>) -> Result<()> {
    Error::check_limit("objects", vertices.len(), MAX_OBJECTS)?;
    Error::check_limit("vertices in a scene", vertices.fold(0, usize::saturating_add), MAX_SCENE_VERTICES)
}

fn used_twice(id: &str) -> Error {
    ErrorCode::InvalidScene.because(format!("the id \"{id}\" is used twice"))
}

/// The median side length; for bare points, a share of their spacing.
fn typical_length(entities: &[Entity]) -> f64 {
    let mut areas: Vec<f64> = entities.iter().map(|entity| entity.area).filter(|&area| area > 0.0).collect();
    if !areas.is_empty() {
        return median(&mut areas).sqrt();
    }
    let spread = length(Bounds::of(entities.iter().map(|entity| entity.center)).size());
    if spread.is_normal() { 0.3 * spread / (entities.len() as f64).sqrt() } else { 1.0 }
}
