//! The area that an import covers, checked against the limits as it grows.

use reprise_engine::value::Rect;
use reprise_engine::{Error, Result};

use crate::authoring::check_size;

/// Limits the time that many large things on one spot can take.
const MAX_CELLS_PAINTED: i64 = 64_000_000;

pub(super) struct Extent {
    /// The smallest box of cells that holds every area so far.
    pub bounds: Option<Rect>,
    /// Overlapping cells count once for each area.
    cells_painted: i64,
}

impl Extent {
    pub fn new(min_bounds: Option<Rect>) -> Self {
        Self {
            bounds: min_bounds,
            cells_painted: 0,
        }
    }

    pub fn add(&mut self, area: Rect) -> Result<()> {
        let columns = i64::from(area.size().x);
        let rows = i64::from(area.size().y);
        check_size(columns, rows)?;

        let bounds = self.bounds.map_or(area, |bounds| bounds.union(area));
        self.bounds = Some(bounds);
        // `Rect::size` could wrap here.
        let total_columns = i64::from(bounds.max.x) - i64::from(bounds.min.x);
        let total_rows = i64::from(bounds.max.y) - i64::from(bounds.min.y);
        check_size(total_columns, total_rows)?;

        self.cells_painted += columns * rows;
        if self.cells_painted > MAX_CELLS_PAINTED {
            let message = format!(
                "with overlaps counted, more cells are covered than the limit of \
                 {MAX_CELLS_PAINTED}"
            );
            return Err(Error::new(message).unusable());
        }
        Ok(())
    }
}
