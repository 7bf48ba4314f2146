use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec3, dvec3};

use crate::afloat::{Hull, Motion};
use crate::testing::{assert_near, sea};

type Heap = Vec<[DVec3; 3]>;

/// Bottom first and lid last, two triangles to a side.
fn block(centre: DVec3, size: DVec3) -> Heap {
    let corner = |bits: u32| centre + (DVec3::from([1, 2, 4].map(|bit| f64::from(bits & bit != 0))) - 0.5) * size;
    let sides = [[0, 1, 5, 4], [0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6], [2, 6, 7, 3]];
    sides.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).map(|face| face.map(corner)).collect()
}

fn sheet(cells: u32, at: impl Fn(f64, f64) -> DVec3) -> Heap {
    let node = |u: u32, v: u32| at(f64::from(u) / f64::from(cells), f64::from(v) / f64::from(cells));
    let quad = |index: u32| {
        let (u, v) = (index % cells, index / cells);
        [[node(u, v), node(u + 1, v), node(u + 1, v + 1)], [node(u, v), node(u + 1, v + 1), node(u, v + 1)]]
    };
    (0..cells * cells).flat_map(quad).collect()
}

fn made(heap: &Heap, make: fn(&[DVec3], &[[u32; 3]]) -> crate::Result<Hull>) -> crate::Result<Hull> {
    make(heap.as_flattened(), &Vec::from_iter((0..heap.len() as u32).map(|face| [0, 1, 2].map(|at| 3 * face + at))))
}

fn enclosing(heap: &Heap) -> Hull {
    let hull = made(heap, Hull::enclosing).unwrap();
    let sunk = hull.forces(&sea("", &[]).at(crate::Time::ZERO), &Motion::at_rest(DVec3::Y * -50.0, DQuat::IDENTITY));
    assert!(sunk.force.with_y(0.0).length() < 1e-6 * sunk.force.y, "pressure pushes sideways only on a leaky hull");
    hull
}

fn below_m3(hull: &Hull, level_m: f64) -> f64 {
    let still = sea("", &["water.sea_drop_m=0"]).at(crate::Time::ZERO);
    hull.forces(&still, &Motion::at_rest(DVec3::Y * -level_m, DQuat::IDENTITY)).submerged_m3
}

const BOX: DVec3 = dvec3(2.0, 1.0, 4.0);

#[test]
fn a_box_holds_the_same_with_any_few_faces_missing_turned_or_doubled() {
    for seed in 0..24 {
        let (mut random, mut heap) = (fastrand::Rng::with_seed(seed), block(DVec3::ZERO, BOX));
        if seed % 2 == 0 {
            heap.truncate(10);
        } else {
            heap.remove(random.usize(..12));
        }
        heap.iter_mut().filter(|_| random.u8(..4) == 0).for_each(|face| face.reverse());
        if seed % 3 == 0 {
            heap.extend(heap.clone().into_iter().map(|[a, b, c]| [c, b, a]));
        }
        assert_near(below_m3(&enclosing(&heap), -0.25), 2.0, 0.02);
    }
}

#[test]
fn a_bowl_of_loose_patches_with_holes_in_it_holds_half_an_ellipsoid() {
    let bowl = |round: f64, down: f64| {
        let (sine, cosine) = (PI / 2.0 * down).sin_cos();
        dvec3((TAU * round).cos() * cosine, -0.8 * sine, 3.0 * (TAU * round).sin() * cosine)
    };
    // The halves are cut differently, so they meet in cracks.
    let mut heap = [sheet(40, |u, v| bowl(u / 2.0, v)), sheet(27, |u, v| bowl(0.5 + u / 2.0, v))].concat();
    heap.retain(|[corner, ..]| [bowl(0.2, 0.8), bowl(0.6, 0.4)].iter().all(|hole| corner.distance(*hole) > 0.2));
    let (hull, whole_m3) = (enclosing(&heap), 2.0 / 3.0 * PI * 0.8 * 3.0);
    assert_near(hull.volume_m3(), whole_m3, 0.03 * whole_m3);
    assert_near(below_m3(&hull, -0.4), whole_m3 * 5.0 / 16.0, 0.01 * whole_m3);
    assert!(hull.mesh.triangles.len() < 1000);
}

#[test]
fn a_tub_with_thin_closed_walls_holds_what_it_keeps_dry() {
    let walls = [(DVec3::NEG_Y, dvec3(2.0, 0.04, 4.0))].into_iter().chain(
        [-1.0, 1.0]
            .into_iter()
            .flat_map(|side| [(DVec3::X * side, dvec3(0.04, 1.0, 4.0)), (DVec3::Z * side, dvec3(2.0, 1.0, 0.04))]),
    );
    let tub: Heap = walls.flat_map(|(way, size)| block(way * (BOX - 0.04) / 2.0, size)).collect();
    assert_near(below_m3(&enclosing(&tub), -0.25), 2.0, 0.02);
}

#[test]
fn a_catamaran_keeps_two_hulls_whichever_way_they_face() {
    let mut port = block(DVec3::NEG_X, dvec3(0.6, 1.0, 4.0));
    port.iter_mut().for_each(|face| face.reverse());
    let closed = [port, block(DVec3::X, dvec3(0.5, 1.0, 4.0))].concat();
    assert_near(made(&closed, Hull::new).unwrap().volume_m3(), 4.4, 1e-9);
    let bridged = [&closed[..10], &closed[12..22], &block(DVec3::Y * 0.5, dvec3(2.2, 0.2, 3.0))].concat();
    assert_near(below_m3(&enclosing(&bridged), 0.0), 2.2, 0.04);
}

#[test]
fn parts_that_overlap_displace_what_they_enclose_once() {
    for (centre, size, whole_m3, within_m3) in [(DVec3::ZERO, 0.9 * BOX, 8.0, 1e-9), (DVec3::Z, BOX, 10.0, 0.05)] {
        let heap = [block(DVec3::ZERO, BOX), block(centre, size)].concat();
        for make in [Hull::new, Hull::enclosing] {
            assert_near(made(&heap, make).unwrap().volume_m3(), whole_m3, within_m3);
        }
    }
}

#[test]
fn masts_and_sails_are_no_part_of_a_hull_but_a_cone_keeps_its_tip() {
    let mast = block(DVec3::Y * 3.0, dvec3(0.15, 6.5, 0.15));
    let sail = sheet(8, |u, v| dvec3(4.0 * u - 2.0, 1.2 + 4.5 * v, 0.8 * (PI * u).sin() * (PI * v).sin()));
    let boards = block(dvec3(0.0, 3.5, 1.0), dvec3(0.05, 5.0, 2.0));
    for (sides, rig) in [(10, [mast.clone(), sail].concat()), (12, [mast, boards].concat())] {
        let hull = enclosing(&[&block(DVec3::ZERO, BOX)[..sides], &rig].concat());
        assert_near(hull.volume_m3(), 8.0, 0.12);
        assert!(hull.mesh.size_m().abs_diff_eq(BOX, 0.1), "{}", hull.mesh.size_m());
    }
    let cone = sheet(24, |round, up| {
        let (radius_m, height_m) = if up < 0.5 { (2.0 * up, 0.0) } else { (2.0 - 2.0 * up, 4.0 * up - 2.0) };
        dvec3(radius_m * (TAU * round + 0.1).cos(), height_m, radius_m * (TAU * round + 0.1).sin())
    });
    assert_near(enclosing(&cone).volume_m3(), 12.0 * (TAU / 24.0).sin() * 2.0 / 3.0, 1e-6);
}

#[test]
fn any_heap_of_triangles_gives_a_closed_hull_or_a_reason() {
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut corner = |()| DVec3::from([(); 3].map(|()| f64::from(random.u8(..4))));
        let heap: Heap = (0..1 + 3 * seed).map(|_| [(); 3].map(&mut corner)).collect();
        match made(&heap, Hull::enclosing) {
            Ok(_) => assert!(enclosing(&heap).volume_m3() <= 27.5),
            Err(error) => assert!(error.to_string().contains("no volume"), "{error}"),
        }
    }
}
