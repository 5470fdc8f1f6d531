//! Tests of the screen shake and of the sounds of events.

use reprise_engine::assets::Assets;
use reprise_engine::files::Data;
use reprise_engine::replay::level;
use reprise_engine::sim::{Run, Setup, Simulation};
use reprise_engine::value::{Name, Vec2};

use super::effects::Effects;
use super::reactions::sound_of;
use crate::rules::components::Pickup;
use crate::rules::{Event, Reprise};

#[test]
fn a_shake_moves_the_picture_and_returns_it_exactly() {
    let run = Run::new(&Setup::new(level::<Reprise>("1-1").unwrap()));
    let mut effects = Effects::default();
    let mut offsets = Vec::new();
    for clock in 0..60 {
        // A second shake in the middle of the first.
        let shake_ticks = match clock {
            0..7 => 22,
            7..14 => 9,
            _ => 0,
        };
        effects.shake_for(shake_ticks);
        effects.tick(&run, clock);
        offsets.push(effects.shake_offset());
    }
    assert!(
        offsets[..20].iter().all(|&offset| offset != Vec2::ZERO),
        "{offsets:?}"
    );
    assert!(
        offsets[30..].iter().all(|&offset| offset == Vec2::ZERO),
        "{offsets:?}"
    );
}

#[test]
fn every_event_has_a_sound_that_is_audible_and_leaves_headroom() {
    use Event::*;
    let at = Vec2::ZERO;
    let cell = Vec2::ZERO;
    let pickups = [
        (1, 0, 0, 0),
        (5, 0, 0, 0),
        (0, 1, 0, 0),
        (0, 0, 1, 0),
        (0, 0, 0, 1),
    ];
    let pickups = pickups.map(|(coins, health, keys, secrets)| Collected {
        at,
        pickup: Pickup {
            coins,
            health,
            keys,
            secrets,
        },
    });
    let of_the_hero = [
        Jumped,
        WallJumped,
        Dashed,
        Slid,
        Landed,
        Sprang { at },
        Fired,
        Charged,
        FiredCharged,
        Reached,
        Hurt,
        Died,
        Respawned,
    ];
    let of_tiles = [
        Bumped { cell },
        Struck { cell },
        Broke { cell },
        Unlocked { cell },
        Cracked,
        Crumbled,
        Grabbed,
        Dropped { cell },
    ];
    let of_enemies = [
        Stomped, Shot, Deflected, Defeated, Alerted, Hopped, Spat, Slammed, Roared,
    ];
    let of_echoes = [
        TakeBegan,
        TapeRanOut,
        WoundBack { from: at },
        Faded,
        PlatePressed,
        PlateReleased,
        GateOpened,
        GateShut,
    ];
    let prize = Name::new("coin");
    let of_prizes = [Won { cell, prize }];
    let events = [
        &pickups[..],
        &of_the_hero,
        &of_tiles,
        &of_enemies,
        &of_echoes,
        &of_prizes,
    ]
    .concat();

    let assets = Assets::load(&Data::new(Reprise::files())).unwrap();
    for event in events {
        for is_boss in [false, true] {
            let name = sound_of(event, is_boss);
            let (_, sound) = assets
                .sounds()
                .find(|(other, _)| other.as_str() == name)
                .expect(name);
            let levels = sound.samples.iter().map(|sample| sample.unsigned_abs());
            let peak = levels.max().unwrap_or(0);
            assert!((2000..12_000).contains(&peak), "{name} peaks at {peak}");
        }
    }
}
