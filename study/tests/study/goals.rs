//! The goals, and judging by outline.

use std::collections::BTreeSet;
use std::path::Path;

use kosoado::scene::{Scene, SceneObject, geometry};
use kosoado::tangram::{Adjustment, Area, Piece, Pose, adjust, scatter};
use kosoado_study::goal::{Goal, counterbalanced};

const TOLERANCE: f64 = 12.0;

fn goal(name: &str) -> Goal {
    Goal::load(name, Path::new("")).unwrap()
}

fn goals() -> Vec<Goal> {
    Goal::built_in_names().iter().map(|name| goal(name)).collect()
}

fn pose(objects: &[SceneObject], index: usize) -> Pose {
    Piece::ALL[index].pose_of(objects[index].outline.as_ref().unwrap()).unwrap()
}

fn changed(objects: &[SceneObject], change: impl Fn(usize, Pose) -> Pose) -> Vec<SceneObject> {
    (0..7).map(|index| Piece::ALL[index].object(change(index, pose(objects, index)))).collect()
}

#[test]
fn each_of_eight_goals_is_solved_with_the_boards_own_moves_by_an_unsteady_hand() {
    assert_eq!(goals().len(), 8);
    for (seed, goal) in (0..).zip(goals()) {
        let mut board = scatter(seed, Area::default());
        assert!(!goal.is_solved_by(&board, TOLERANCE));
        // First each piece is put roughly in place. Then each is dropped again, and snaps to its neighbours.
        for (index, snap) in [false, true].into_iter().flat_map(|snap| (0..7).map(move |index| (index, snap))) {
            let (from, to) = (pose(&board, index), pose(&goal.objects, index));
            let flip = from.flipped != to.flipped;
            let turns = i32::from(to.turns) - i32::from(if flip { from.mirrored() } else { from }.turns);
            let slip = index as f64 - 3.0;
            let change = Adjustment { flip, turns, dx: to.x - from.x + slip, dy: to.y - from.y - slip, snap };
            board[index].outline = Some(adjust(&board, Piece::ALL[index].id(), change, Area::default()).unwrap());
        }
        assert!(goal.is_solved_by(&board, TOLERANCE), "{}", goal.name);
    }
}

#[test]
fn another_arrangement_of_the_same_outline_counts() {
    // The lamp is symmetrical, so its mirror image has the pieces elsewhere and the same outline.
    let lamp = goal("lamp");
    let mirrored = |goal: &Goal| changed(&goal.objects, |_, pose| Pose { x: 900.0 - pose.x, ..pose.mirrored() });
    assert!(lamp.is_solved_by(&mirrored(&lamp), TOLERANCE));
    assert!(!goal("duck").is_solved_by(&mirrored(&goal("duck")), TOLERANCE));
    let turned = changed(&lamp.objects, |_, pose| Pose { x: 800.0 - pose.y, y: pose.x - 200.0, ..pose.turned(2) });
    assert!(lamp.is_solved_by(&turned, TOLERANCE));
}

#[test]
fn no_board_with_one_piece_wrong_counts() {
    for goal in goals() {
        for wrong in 0..7 {
            let mistakes: [fn(Pose) -> Pose; 5] = [
                |pose| pose.turned(1),
                |pose| pose.turned(-1),
                |pose| pose.moved(35.0, 0.0),
                |pose| pose.moved(0.0, -35.0),
                |pose| Pose { x: 500.0, y: 900.0, ..pose },
            ];
            for (number, mistake) in mistakes.into_iter().enumerate() {
                let board = changed(&goal.objects, |index, pose| if index == wrong { mistake(pose) } else { pose });
                assert!(!goal.is_solved_by(&board, TOLERANCE), "{}, piece {}, mistake {number}", goal.name, wrong + 1);
            }
        }
        let flipped = changed(&goal.objects, |index, pose| if index == 6 { pose.mirrored() } else { pose });
        assert!(!goal.is_solved_by(&flipped, TOLERANCE), "{}", goal.name);
        assert_eq!(goals().iter().filter(|other| goal.is_solved_by(&other.objects, TOLERANCE)).count(), 1);
    }
}

#[test]
fn an_outline_gives_no_piece_away() {
    assert_eq!(Goal::practice().0.outline().concat().len(), 4);
    assert_eq!(goal("lamp").outline().concat().len(), 9);
    for goal in goals() {
        let [ring] = &goal.outline()[..] else { panic!("{} has a seam", goal.name) };
        assert!((39_950.0..40_050.0).contains(&geometry::area(ring)), "{}", goal.name);
    }
}

#[test]
fn a_saved_board_is_a_goal_unless_it_cannot_be_built() {
    let folder = tempfile::tempdir().unwrap();
    let load = |objects: Vec<SceneObject>| {
        let text = serde_json::to_string_pretty(&Scene { objects, ..Scene::default() }).unwrap();
        std::fs::write(folder.path().join("own.goal.json"), format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
        Goal::load("own.goal.json", folder.path()).map_err(|error| format!("{error:#}"))
    };
    let fox = goal("fox").objects;
    let mut shuffled = changed(&fox, |_, pose| pose.moved(-120.0, 40.0));
    shuffled.reverse();
    assert!(load(shuffled).unwrap().is_solved_by(&fox, 1.0));
    let piled = changed(&fox, |index, own| if index == 1 { pose(&fox, 0) } else { own });
    assert!(load(piled).unwrap_err().contains("pieces 1 and 2 overlap"));
    assert!(load(scatter(1, Area::default())).unwrap_err().contains("do not all touch"));
    assert!(load(fox[1..].into()).unwrap_err().contains("6 objects"));
}

#[test]
fn each_goal_takes_each_place_and_follows_each_other_equally_often() {
    for count in 2..=9 {
        let pairs = if count % 2 == 0 { count } else { 2 * count };
        let orders: Vec<_> = (0..pairs).map(|pair| counterbalanced(count, pair)).collect();
        assert!(orders.iter().all(|order| order.iter().collect::<BTreeSet<_>>().len() == count));
        for (a, b) in (0..count).flat_map(|a| (0..count).map(move |b| (a, b))) {
            assert_eq!(orders.iter().filter(|order| order[a] == b).count(), pairs / count);
            let follows = orders.iter().flat_map(|order| order.windows(2)).filter(|two| *two == [a, b]).count();
            assert_eq!(follows, if a == b { 0 } else { pairs / count }, "{count} goals");
        }
    }
}
