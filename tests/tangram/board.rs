//! The tangram's pieces, layouts and snapping.

use kosoado::ErrorCode;
use kosoado::scene::{Point, SceneObject, geometry};
use kosoado::tangram::{Adjustment, Area, Piece, Pose, adjust, overlap, piece_at, scatter};
use rand::{RngExt, SeedableRng, rngs::StdRng};

const AREA: Area = Area { width: 1000.0, height: 700.0 };

fn outline(object: &SceneObject) -> &[Point] {
    object.outline.as_deref().unwrap()
}

fn assembled() -> Vec<SceneObject> {
    Piece::ALL.map(|piece| piece.object(piece.home().moved(300.0, 200.0))).into()
}

fn same_corners(a: &[Point], b: &[Point]) -> bool {
    a.iter().all(|p| b.iter().any(|q| (p[0] - q[0]).hypot(p[1] - q[1]) < 0.05))
}

fn on_board(outline: &[Point], area: Area) -> bool {
    outline.iter().all(|[x, y]| (-0.02..area.width + 0.02).contains(x) && (-0.02..area.height + 0.02).contains(y))
}

fn slide(dx: f64, dy: f64, snap: bool) -> Adjustment {
    Adjustment { dx, dy, snap, ..Adjustment::default() }
}

#[test]
fn the_pieces_fill_their_square() {
    let objects = assembled();
    let areas: Vec<f64> = objects.iter().map(|object| geometry::area(outline(object))).collect();
    assert_eq!(areas, [10000.0, 10000.0, 5000.0, 2500.0, 2500.0, 5000.0, 5000.0]);
    for (index, a) in objects.iter().enumerate() {
        assert!(objects[..index].iter().all(|b| overlap(outline(a), outline(b)) < 1e-9));
    }
}

#[test]
fn an_outline_gives_back_its_pose_in_any_order_of_corners() {
    for piece in Piece::ALL {
        for index in 0..16 {
            let mut corners = piece.outline(Pose { x: 412.3, y: 97.1, turns: index % 8, flipped: index >= 8 });
            corners.reverse();
            assert!(same_corners(&piece.outline(piece.pose_of(&corners).unwrap()), &corners));
        }
    }
}

#[test]
fn other_shapes_are_refused() {
    let [large, _, medium, ..] = Piece::ALL;
    for wrong in [medium.outline(Pose::default()), vec![], vec![[f64::NAN; 2]; 3], vec![[f64::INFINITY; 2]; 3]] {
        assert_eq!(large.pose_of(&wrong).unwrap_err().code, ErrorCode::InvalidScene);
    }
    assert_eq!(adjust(&assembled(), "8", Adjustment::default(), AREA).unwrap_err().code, ErrorCode::UnknownId);
    assert_eq!(
        adjust(&assembled(), "1", slide(f64::NAN, 0.0, false), AREA).unwrap_err().code,
        ErrorCode::InvalidArgument
    );
}

#[test]
fn a_flip_exchanges_left_and_right_at_every_turn() {
    let parallelogram = Piece::ALL[6];
    for turns in 0..8 {
        let pose = Pose { turns, ..Pose::default() };
        let mirrored: Vec<Point> = parallelogram.outline(pose).iter().map(|[x, y]| [-x, *y]).collect();
        assert!(same_corners(&parallelogram.outline(pose.mirrored()), &mirrored));
    }
}

#[test]
fn layouts_are_seeded_apart_and_on_the_board() {
    assert_eq!(scatter(5, AREA), scatter(5, AREA));
    assert_ne!(scatter(5, AREA), scatter(6, AREA));
    for area in [AREA, Area { width: 560.0, height: 520.0 }] {
        for seed in 0..200 {
            let objects = scatter(seed, area);
            for (index, a) in objects.iter().enumerate() {
                assert!(on_board(outline(a), area));
                assert!(objects[..index].iter().all(|b| overlap(outline(a), outline(b)) < -20.0), "seed {seed}");
            }
        }
    }
}

#[test]
fn a_piece_dropped_near_its_place_snaps_into_it() {
    let (objects, mut random) = (assembled(), StdRng::seed_from_u64(1));
    for object in objects.iter().cycle().take(350) {
        let miss = slide(random.random_range(-11.0..11.0), random.random_range(-11.0..11.0), true);
        assert!(same_corners(&adjust(&objects, &object.id, miss, AREA).unwrap(), outline(object)));
    }
}

#[test]
fn a_side_snaps_to_a_side_and_a_far_piece_stays() {
    // The large triangle's long side runs along y = 200, from x = 300 to 500; the small one's along y = 350.
    let objects = [assembled().remove(0), assembled().remove(4)];
    let near = adjust(&objects, "5", slide(3.0, -158.0, true), AREA).unwrap();
    assert!(same_corners(&near, &[[353.0, 200.0], [453.0, 200.0], [403.0, 150.0]]));
    let far = adjust(&objects, "5", slide(3.0, -180.0, true), AREA).unwrap();
    assert!(same_corners(&far, &[[353.0, 170.0], [453.0, 170.0], [403.0, 120.0]]));
}

#[test]
fn no_handling_takes_a_piece_off_the_board_or_out_of_shape() {
    let (mut objects, mut random) = (scatter(3, AREA), StdRng::seed_from_u64(2));
    for index in (0..7).cycle().take(3000) {
        let moved = slide(random.random_range(-900.0..900.0), random.random_range(-900.0..900.0), true);
        let change = Adjustment { turns: random.random(), flip: random.random(), ..moved };
        let corners = adjust(&objects, Piece::ALL[index].id(), change, AREA).unwrap();
        assert!(on_board(&corners, AREA));
        objects[index].outline = Some(corners);
    }
}

#[test]
fn a_press_finds_the_top_piece_or_a_near_one() {
    let mut objects = assembled();
    assert_eq!(piece_at(&objects, [400.0, 220.0], 0.0), Some("1"));
    assert_eq!(piece_at(&objects, [400.0, 190.0], 0.0), None);
    assert_eq!(piece_at(&objects, [400.0, 190.0], 15.0), Some("1"));
    objects[5] = Piece::ALL[5].object(Pose { x: 400.0, y: 220.0, ..Pose::default() });
    assert_eq!(piece_at(&objects, [400.0, 220.0], 0.0), Some("6"));
}
