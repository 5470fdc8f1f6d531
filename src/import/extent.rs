//! The cells that an import has reached, held to the limits as they grow.

use reprise_engine::value::Rect;
use reprise_engine::{Error, Result};

use crate::authoring::check_size;

/// So that many large things on one spot cannot take long.
const MAX_CELLS_PAINTED: i64 = 64_000_000;

pub(super) struct Extent {
    pub whole: Option<Rect>,
    painted: i64,
}

impl Extent {
    pub fn new(least: Option<Rect>) -> Self {
        Self {
            whole: least,
            painted: 0,
        }
    }

    pub fn add(&mut self, area: Rect) -> Result<()> {
        let [columns, rows] = [area.size().x, area.size().y].map(i64::from);
        check_size(columns, rows)?;
        let Rect { min, max } = *self
            .whole
            .insert(self.whole.map_or(area, |whole| whole.joined(area)));
        check_size(
            i64::from(max.x) - i64::from(min.x),
            i64::from(max.y) - i64::from(min.y),
        )?;
        self.painted += columns * rows;
        if self.painted > MAX_CELLS_PAINTED {
            let limit = format!(
                "with overlaps counted, more cells are covered than the limit of {MAX_CELLS_PAINTED}"
            );
            return Err(Error::new(limit).unusable());
        }
        Ok(())
    }
}
