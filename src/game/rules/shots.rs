use super::{blocks, life, tiles};
use crate::engine::ecs::{Entity, With, Without};
use crate::engine::value::Vec2;
use crate::game::components::{Body, BoundingBox, Dead, Enemy, Gun, Hero, Shot, Transform};
use crate::game::tiles::leading_edge;
use crate::game::{Action, Event, Tick};

pub(super) fn fire(tick: &mut Tick) {
    let is_pressed = tick.pressed(Action::Shoot);
    let armed = tick.world.query_mut::<Without<With<(Entity, &mut Gun, &Transform), Hero>, Dead>>().next();
    let Some((hero, gun, &transform)) = armed else { return };
    gun.ticks_left = gun.ticks_left.saturating_sub(1);
    if !is_pressed || gun.ticks_left > 0 {
        return;
    }
    gun.ticks_left = gun.reload_ticks;
    // A shot starts inside the hero, so that it cannot start inside a wall.
    let (gun, position) = (*gun, transform.position - Vec2::new(0, gun.height.into()));
    let shot = life::spawn_named(tick, gun.shot, Transform { position, ..transform });
    if let Some(body) = shot.and_then(|shot| tick.world.get_mut::<Body>(shot)) {
        body.velocity.x = gun.speed * transform.facing();
    }
    tick.events.emit(hero, Event::Fired);
}

pub(super) fn hit(tick: &mut Tick) {
    tick.each::<&Shot>(|tick, shot| {
        let Some((&transform, bounds, &body)) = tick.world.fetch::<(&Transform, &BoundingBox, &Body)>(shot) else {
            return;
        };
        let area = bounds.at(transform.position);
        let mut enemies = tick.world.query::<With<(Entity, &Transform, &BoundingBox), Enemy>>();
        if let Some((enemy, ..)) = enemies.find(|(_, at, bounds)| bounds.at(at.position).overlaps(area)) {
            tick.events.emit(enemy, Event::ShotDown);
            tick.world.despawn(enemy);
            tick.world.despawn(shot);
        } else if body.against_wall {
            let ahead = Vec2::new(transform.facing(), 0);
            if let Some(cell) = tiles!(tick).solid_in(leading_edge(area.moved(ahead), ahead)) {
                tick.events.emit(shot, Event::Struck { cell });
                blocks::try_break(tick, shot, cell);
            }
            tick.world.despawn(shot);
        }
    });
}
