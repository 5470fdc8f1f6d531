use proptest::prelude::*;

use super::Action::{Jump, Left, Right, Shoot};
use super::components::{Body, BoundingBox, Walker};
use super::*;
use crate::engine::ecs::Entity;
use crate::engine::sim::{Frame, Run};
use crate::engine::text::Source;

fn read(text: &str) -> Result<Level> {
    Reprise::read_level(Source::new("level.ron", text).root()?, Some(&Data::new(Reprise::files())))
}

/// A run, with all its events and the hero's place on every tick.
struct Played {
    run: Run<Reprise>,
    events: Vec<Event>,
    path: Vec<Vec2>,
}

impl Played {
    fn start(level: &str, seed: u64) -> Self {
        let run = Run::new(&Setup { seed, ..Setup::new(read(level).unwrap()) });
        Self { path: Vec::from_iter(Reprise::player(run.state())), run, events: Vec::new() }
    }

    fn on(map: &[impl std::fmt::Debug], seed: u64) -> Self {
        Self::start(&format!("(map: {map:?})"), seed)
    }

    fn hold(&mut self, ticks: u32, actions: &[Action]) -> &mut Self {
        for _ in 0..ticks {
            self.run.step(Frame::from_iter(actions.iter().copied()));
            self.events.extend(self.run.events().read().map(|(_, event): (_, Event)| event));
            self.path.extend(Reprise::player(self.run.state()));
        }
        self
    }

    fn until(&mut self, actions: &[Action], done: impl Fn(&Self) -> bool) -> &mut Self {
        while !done(self) {
            assert!(self.hold(1, actions).path.len() < 2000, "it never happened: {self:?}");
        }
        self
    }

    fn hero(&self) -> Vec2 {
        self.path[self.path.len() - 1]
    }

    fn is_on_ground(&self) -> bool {
        self.run.state().world.query::<(&Hero, &Body)>().any(|(_, body)| body.on_ground)
    }

    fn finished(&self) -> bool {
        self.run.state().finished()
    }

    fn count(&self, event: Event) -> usize {
        self.events.iter().filter(|&&other| other == event).count()
    }

    fn rise(&self) -> i32 {
        self.path[0].y - self.path.iter().map(|at| at.y).min().unwrap()
    }
}

impl std::fmt::Debug for Played {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?}\n{:?}", self.events, self.run.state())
    }
}

fn play(map: &[&str], inputs: &[(u32, &[Action])]) -> Played {
    let mut played = Played::on(map, 0);
    inputs.iter().for_each(|&(ticks, actions)| _ = played.hold(ticks, actions));
    played
}

#[test]
fn a_running_jump_clears_three_tiles_up_but_not_four() {
    let wall = ["......#F", "......##", "......##", "P.....##", "########"];
    let finishes = |map: &[&str]| (0..40).any(|run| play(map, &[(run, &[Right]), (90, &[Right, Jump])]).finished());
    assert!(finishes(&[&[".......F"], &wall[1..]].concat()));
    assert!(!finishes(&[&[".......F", "......##"], &wall[1..]].concat()));
}

#[test]
fn a_running_jump_clears_five_tiles_across_without_coyote_time() {
    let mut played = play(&["P..........F", "####.....###"], &[]);
    played.until(&[Right], |it| it.hero().x >= 4 * TILE).hold(70, &[Right, Jump]);
    assert!(played.finished() && played.count(Event::Died) == 0, "{played:?}");
}

#[test]
fn a_longer_press_jumps_higher() {
    let rises = [1, 8, 40].map(|ticks| play(&["P", "#"], &[(ticks, &[Jump]), (60, &[])]).rise());
    assert_eq!(rises, [22, 40, 56]);
}

#[test]
fn a_jump_counts_for_six_ticks_after_leaving_a_ledge() {
    let jumps_after = |ticks| {
        let mut played = play(&["P.......", "##......", "........", "........"], &[]);
        played.until(&[Right], |it| !it.is_on_ground()).hold(ticks, &[Right]).hold(1, &[Jump]).count(Event::Jumped)
    };
    assert_eq!([0, 5, 6].map(jumps_after), [1, 1, 0]);
}

#[test]
fn a_jump_pressed_just_before_landing_counts() {
    let map = ["P", ".", ".", ".", "#"];
    let landing = play(&map, &[]).until(&[], Played::is_on_ground).run.state().tick();
    let jumps = |early: u32| play(&map, &[(landing - early, &[]), (1, &[Jump]), (20, &[])]).count(Event::Jumped);
    assert_eq!([1, 6, 7].map(jumps), [1, 1, 0]);
}

#[test]
fn there_is_no_second_jump_in_the_air() {
    assert_eq!(play(&["P", "#"], &[(1, &[Jump]), (1, &[]), (9, &[Jump])]).count(Event::Jumped), 1);
}

#[test]
fn a_head_that_clips_a_corner_slips_round_it() {
    let rise_at = |x| {
        let level = read(&format!("(map: {:?})", ["....", "....", ".#..", "....", ".P..", "####"])).unwrap();
        let run = Run::new(&Setup { start: Some(Vec2::new(x, 80)), ..Setup::new(level) });
        Played { run, events: Vec::new(), path: vec![Vec2::new(x, 80)] }.hold(30, &[Jump]).rise()
    };
    assert_eq!([32, 33, 16, 15].map(rise_at), [18, 56, 18, 56]);
}

#[test]
fn the_block_over_the_heros_centre_is_the_one_bumped() {
    let mut played = play(&["BBB", "...", "P..", "###"], &[]);
    played.until(&[Right], |it| it.hero().x > 12).until(&[], |it| it.path.ends_with(&[it.hero(); 3])).hold(20, &[Jump]);
    assert!((TILE + 1..TILE + 5).contains(&played.hero().x), "the head should be under two bricks: {played:?}");
    assert!(played.events.contains(&Event::Broke { cell: Vec2::new(1, 0) }), "{played:?}");
}

#[test]
fn a_shot_breaks_a_brick_but_not_ground() {
    let shoot_and_go: &[(u32, &[Action])] = &[(20, &[Shoot]), (60, &[Right])];
    assert!(play(&["P..B.F", "######"], shoot_and_go).finished());
    assert!(!play(&["P..#.F", "######"], shoot_and_go).finished());
}

#[test]
fn a_prize_block_gives_once_and_the_seed_decides_what() {
    let coins = |seed| {
        let mut played = Played::on(&["?", ".", "P", "#"], seed);
        score(played.hold(30, &[Jump]).hold(1, &[]).hold(30, &[Jump]).run.state()).coins
    };
    assert!((0..40).map(coins).collect::<std::collections::BTreeSet<_>>().into_iter().eq([1, 5]));
}

#[test]
fn the_seed_decides_when_a_walker_rests() {
    let walker_after = |seed| {
        let mut played = Played::on(&["P#............w.", "################"], seed);
        played.hold(300, &[]).run.state().world.query::<(&Walker, &Transform)>().single().unwrap().1.position
    };
    assert_eq!(walker_after(1), walker_after(1));
    assert_ne!(walker_after(1), walker_after(2));
}

#[test]
fn a_walker_stays_on_its_ledge() {
    assert_eq!(play(&["P...w..", "#..###."], &[(2000, &[])]).run.state().world.len(), 2);
}

#[test]
fn a_walker_kills_from_the_side_and_falls_to_a_stomp_or_a_shot() {
    assert_eq!(play(&["P..w", "####"], &[(40, &[Right])]).count(Event::Died), 1);
    assert_eq!(play(&["P..w", "####"], &[(20, &[Shoot])]).events, [Event::Fired, Event::ShotDown]);
    assert_eq!(play(&["P", ".", "w", "#"], &[(16, &[])]).events, [Event::Stomped]);
}

#[test]
fn a_helmet_makes_a_stomp_deadly_and_dies_with_its_walker() {
    assert_eq!(play(&["P", ".", "h", "#"], &[(16, &[])]).events, [Event::Died]);
    assert_eq!(play(&["P..h", "####"], &[(20, &[Shoot])]).run.state().world.len(), 1);
}

#[test]
fn a_far_off_walker_sleeps_until_the_hero_comes_near() {
    let mut played = play(&[&format!("P{}w", ".".repeat(40)), &"#".repeat(42)], &[(100, &[])]);
    let is_awake = |it: &Played| it.run.state().world.query::<&Walker>().count() == 1;
    assert!(!is_awake(&played));
    assert!(played.until(&[Right], is_awake).hero().x < 20 * TILE);
}

#[test]
fn spikes_and_pits_kill_and_the_run_goes_on_from_the_start() {
    for map in [["Po^.", "####"], ["Po..", "##.."]] {
        let mut played = play(&map, &[]);
        played.until(&[Right], |it| it.count(Event::Respawned) == 1);
        assert_eq!(score(played.run.state()), Score { coins: 1, deaths: 1 });
        assert_eq!(played.hero(), played.path[0]);
    }
}

#[test]
fn the_edges_are_walls_and_both_directions_cancel() {
    assert_eq!(play(&[".P.", "###"], &[(30, &[Left]), (40, &[Left, Jump])]).hero().x, 5);
    assert_eq!(play(&[".P.", "###"], &[(30, &[Left, Right])]).hero().x, 24);
}

#[test]
fn a_goal_cannot_be_touched_through_its_ceiling() {
    assert!(!play(&["P....", "#####", "..F..", "#####"], &[(60, &[Right])]).finished());
}

#[test]
fn a_level_changes_the_tuning_the_legend_and_single_entities() {
    let level = r#####"(
        map: ["P$..", "####"],
        tuning: (run_speed: 256),
        prefabs: { "hoard": (Tile: (), Pickup: (coins: 50), BoundingBox: (8, 8)) },
        legend: { '$': "hoard" },
        entities: [(prefab: "walker", at: (3, 0), components: (Walker: (speed: 0)))],
    )"#####;
    let mut played = Played::start(level, 0);
    assert_eq!(score(played.hold(20, &[Right]).run.state()).coins, 50);
    assert_eq!(played.hero().x, 27);
    assert!(played.run.state().world.query::<(&Walker, &Transform)>().all(|(_, it)| it.position.x == 56));
}

#[test]
fn a_level_reads_back_from_its_embedded_form_and_from_json() {
    let level =
        read(r##"(map: ["P? h", "#"], entities: [(prefab: "goal", at: (2, 0), components: (Hazard: ()))])"##).unwrap();
    for text in [crate::engine::text::to_ron(&level, 2).unwrap(), serde_json::to_string(&level).unwrap()] {
        assert!(Reprise::read_level(Source::new("pinned", &text).root().unwrap(), None).unwrap() == level, "{text}");
    }
}

#[test]
fn faults_in_a_level_are_placed_and_explained() {
    let cases = [
        (r#"(map: ["P.f"])"#, "1:11: unknown tile `f`; did you mean `F`, for `goal`?"),
        (r#"(map: ["P", ".P"])"#, "1:15: this is a second start; a level has exactly one"),
        (r#"(map: ["F"])"#, "1:7: the level has no start; put a `P` on the map"),
        (r#"(map: "P", tuning: (run_speed: 9999))"#, "1:32: 9999 is out of range: expected 0 to 4096"),
        (r#"(map: "P", legend: {'x': "wlaker"})"#, "1:26: unknown prefab `wlaker`; did you mean `walker`?"),
        (r#"(map: "P", prefabs: {"a": (Hazrd: ())})"#, "1:28: unknown component `Hazrd`; did you mean `Hazard`?"),
        (r#"(map: "P", prefabs: {"a": (Solid: ())})"#, "1:35: `Solid` needs `Tile`"),
        (r#"(map: "P", prefabs: {"a": (Carries: ("a", (0, 0)))})"#, "1:37: children nest deeper than the limit of 4"),
        (
            r#"(map: "P", entities: [("goal", (0, 0))])"#,
            "1:23: expected names with values, as in `(name: value)`, found a list",
        ),
        (
            r#"(map: "P", entities: [(prefab: "goal", at: (1, 0))])"#,
            "1:44: (1, 0) is off the map, which has 1 columns and 1 rows",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(read(text).err().unwrap().summary(), format!("level.ron:{expected}"));
    }
}

#[test]
fn a_level_past_a_limit_is_refused_by_name() {
    let level = |first: &str, rows| read(&format!("(map: [\"{first}\", {}])", "\"\",".repeat(rows)));
    let wide = format!("P{}", ".".repeat(1999));
    assert!(level(&wide, 1999).is_ok());
    assert!(level(&wide, 2000).err().unwrap().message().contains("limit of 4000000"));
    assert!(level(&format!("P{}", "w".repeat(99_999)), 0).is_ok());
    assert!(level(&format!("P{}", "w".repeat(100_000)), 0).err().unwrap().message().contains("limit of 100000"));
}

fn random_map(symbols: &'static str) -> impl Strategy<Value = Vec<String>> {
    let row = prop::collection::vec(prop::sample::select(symbols.chars().collect::<Vec<_>>()), 9);
    prop::collection::vec(row, 7).prop_map(|mut rows| {
        rows[3][4] = 'P';
        rows.into_iter().map(String::from_iter).collect()
    })
}

fn random_inputs() -> impl Strategy<Value = Vec<(u32, Vec<Action>)>> {
    prop::collection::vec((1..20_u32, prop::sample::subsequence(&[Left, Right, Jump, Shoot][..], 0..4)), 30)
}

proptest! {
    #![proptest_config(crate::engine::seeded(48))]

    #[test]
    fn no_body_ever_overlaps_a_solid_at_any_allowed_speed(
        map in random_map(".......##B?o^wh"),
        speed in 100..=4096,
        inputs in random_inputs(),
    ) {
        let tuning = format!("(run_speed: {speed}, acceleration: {speed}, jump_speed: {speed}, fall_speed: {speed})");
        let mut played = Played::start(&format!("(map: {map:?}, tuning: {tuning})"), 0);
        for actions in inputs.iter().flat_map(|(ticks, actions)| (0..*ticks).map(move |_| actions)) {
            let run = &played.hold(1, actions).run;
            let tiles = Tiles::new(&run.rules().level, &run.state().globals);
            for (entity, _, transform, bounds) in run.state().world.query::<(Entity, &Body, &Transform, &BoundingBox)>() {
                prop_assert_eq!(tiles.solid_in(bounds.at(transform.position)), None, "{} in {:?}", entity, run.state());
            }
        }
    }

    #[test]
    fn a_mirrored_run_of_a_mirrored_level_is_the_mirror_image(mut map in random_map("......##Bo"), inputs in random_inputs()) {
        // A floor, because a respawn faces right in both.
        map.push("#".repeat(9));
        let mirrored: Vec<String> = map.iter().map(|row| row.chars().rev().collect()).collect();
        let (mut one, mut other) = (Played::on(&map, 0), Played::on(&mirrored, 0));
        let mirror = |action: &Action| match action { Left => Right, Right => Left, &other => other };
        for (ticks, actions) in [(1, vec![Right])].into_iter().chain(inputs) {
            one.hold(ticks, &actions);
            other.hold(ticks, &actions.iter().map(mirror).collect::<Vec<_>>());
            prop_assert_eq!(Vec2::new(9 * TILE - one.hero().x, one.hero().y), other.hero());
        }
    }
}
