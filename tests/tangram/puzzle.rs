//! Motions in people's terms, and a puzzle's progress.

use kosoado::ErrorCode;
use kosoado::scene::{Point, geometry};
use kosoado::tangram::{Area, Edge, Motion, Piece, Puzzle, overlap};

fn puzzle(seed: u32) -> Puzzle {
    Puzzle::new(&Piece::ALL.map(|piece| piece.object(piece.home())), seed, Area::default()).unwrap()
}

fn after(puzzle: &Puzzle, id: &str, motion: Motion) -> Puzzle {
    let mut next = puzzle.clone();
    next.place(&puzzle.outcomes(&[id.into()], &motion).unwrap()[0]);
    next
}

fn outline<'a>(puzzle: &'a Puzzle, id: &str) -> &'a [Point] {
    puzzle.objects.iter().find(|object| object.id == id).unwrap().outline.as_deref().unwrap()
}

fn way(puzzle: &Puzzle, from: &str, to: &str) -> Point {
    geometry::minus(geometry::centroid(outline(puzzle, to)), geometry::centroid(outline(puzzle, from)))
}

#[test]
fn a_piece_put_beside_another_touches_it_on_that_side() {
    for seed in 0..40 {
        for side in [[0.0, -1.0], [1.0, 0.0], [-1.0, 1.0]] {
            let motion = Motion::Beside { landmark: vec!["6".into()], gap: 0.0, side: Some(side), edge: None };
            let board = after(&puzzle(seed), "1", motion);
            assert!(overlap(outline(&board, "1"), outline(&board, "6")).abs() < 0.2, "seed {seed}");
            assert!(geometry::degrees_between(way(&board, "6", "1"), side) < 56.0, "seed {seed}");
            board.progress().unwrap();
        }
    }
}

#[test]
fn two_large_triangles_joined_by_their_long_sides_make_a_square() {
    let middle = after(&after(&puzzle(3), "2", Motion::To { point: [500.0, 350.0] }), "1", Motion::Turn { turns: 1 });
    let motion = Motion::Beside { landmark: vec!["2".into()], gap: 0.0, side: None, edge: Some(Edge::Long) };
    assert!((geometry::length(way(&after(&middle, "1", motion), "1", "2")) - 200.0 / 3.0).abs() < 0.1);
}

#[test]
fn a_triangle_faces_the_way_of_its_right_angle() {
    let board = after(&puzzle(5), "1", Motion::Face { direction: [0.0, -1.0] });
    let bounds = geometry::Bounds::of(outline(&board, "1").iter().copied());
    assert_eq!(bounds.size().map(f64::round), [200.0, 100.0]);
    assert_eq!(outline(&board, "1").iter().filter(|corner| corner[1] - bounds.min[1] < 0.1).count(), 1);
}

#[test]
fn the_tasks_solve_the_puzzle_and_a_nudge_leaves_a_slot() {
    let mut board = puzzle(9);
    for placed in 0..7 {
        let progress = board.progress().unwrap();
        assert_eq!((progress.solved, progress.placed.len()), (false, placed));
        let task = &progress.tasks[0];
        if task.flip {
            board = after(&board, &task.id, Motion::Flip { vertical: false });
        }
        board =
            after(&after(&board, &task.id, Motion::Turn { turns: task.turns }), &task.id, Motion::Fit { side: None });
    }
    assert!(board.progress().unwrap().solved);
    let nudged = after(&board, "3", Motion::Slide { direction: [1.0, 0.0], distance: 20.0, exact: false });
    assert_eq!(nudged.progress().unwrap().placed.len(), 6);
    let back = after(&nudged, "3", Motion::Slide { direction: [-1.0, 0.0], distance: 8.0, exact: false });
    assert_eq!(back.progress().unwrap().placed.len(), 7);
}

#[test]
fn bad_motions_are_refused() {
    let code = |ids: &[&str], motion| {
        puzzle(1).outcomes(&ids.iter().map(|id| (*id).into()).collect::<Vec<_>>(), &motion).unwrap_err().code
    };
    assert_eq!(code(&[], Motion::Turn { turns: 1 }), ErrorCode::InvalidArgument);
    assert_eq!(code(&["8"], Motion::Turn { turns: 1 }), ErrorCode::UnknownId);
    assert_eq!(code(&["1"], Motion::Swap { landmark: vec!["1".into()] }), ErrorCode::UnknownId);
    assert_eq!(code(&["1"], Motion::To { point: [f64::NAN, 0.0] }), ErrorCode::InvalidArgument);
}

#[test]
fn the_motions_to_a_pose_bring_a_piece_there() {
    for seed in 0..20 {
        let start = puzzle(seed);
        for (piece, slot) in Piece::ALL.into_iter().zip(&start.goal) {
            let pose = piece.pose_of(slot.outline.as_deref().unwrap()).unwrap();
            let motions = start.motions_to(piece, pose).unwrap();
            let end = motions.into_iter().fold(start.clone(), |board, motion| after(&board, piece.id(), motion));
            assert_eq!(end.progress().unwrap().placed, [piece.id()], "seed {seed}");
        }
    }
}

#[test]
fn a_gap_is_on_the_named_side_of_its_landmark() {
    let start = puzzle(1);
    let mut board = start.clone();
    board.place(&start.goal[5..6]);
    // In the square of the seven, slot 4 is above the square piece and slot 5 is to its left.
    for (side, slot) in [([1.0, -1.0], 3), ([-1.0, 0.0], 4)] {
        let filled = after(&board, "4", Motion::Fill { landmark: vec!["6".into()], side: Some(side) });
        let centers = [outline(&filled, "4"), start.goal[slot].outline.as_deref().unwrap()].map(geometry::centroid);
        assert!(geometry::length(geometry::minus(centers[0], centers[1])) < 1.0, "{side:?}");
    }
}
