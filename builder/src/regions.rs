//! Building the regions of an op that is yet to be built.

use ttir_ir::{BlockId, InsertPoint, OpId, OpState, RegionId, Type, ValueId};

use crate::error::misuse;
use crate::placement::OpenRegion;
use crate::{Builder, Result};

/// Stands where a region's op will, so that the ops inside find the module's symbols and its mesh.
const STAND_IN: &str = "builder.open_region";

impl Builder {
    /// A region for [`Options::region`](ttir_ir::Options::region). `body` gets its arguments, builds its ops and
    /// ends with its terminator. It may use values from around it. Its own values have no goldens.
    ///
    /// ```
    /// use ttir_builder::prelude::*;
    ///
    /// let mut b = Builder::new();
    /// let x = b.input(Tensor::from_slice(&[3], &[1.0f32, 2.0, 4.0])?)?;
    /// let zero = b.input(Tensor::from_slice(&[], &[0.0f32])?)?;
    /// let add = b.region(&[b.type_of(zero); 2], |b, pair| {
    ///     let sum = b.stablehlo().add(pair[0], pair[1])?;
    ///     b.stablehlo().return_(&[sum])
    /// })?;
    /// let sums = b.with(Options::new().region(add)).stablehlo().reduce(&[x], &[zero], &[0])?;
    /// assert_eq!(b.golden(sums[0])?.to_f64_vec(), [7.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn region(
        &mut self,
        argument_types: &[Type],
        body: impl FnOnce(&mut Self, &[ValueId]) -> Result<OpId>,
    ) -> Result<RegionId> {
        let arguments = self.start_region(argument_types)?;
        let outcome = body(self, &arguments);
        let region = self.end_region()?;
        outcome.map(|_| region).or_else(|error| self.discard_region(region).and(Err(error)))
    }

    /// The first half of [`region`](Self::region): gives the arguments of a new region, and goes on inside it.
    pub fn start_region(&mut self, argument_types: &[Type]) -> Result<Vec<ValueId>> {
        let (region, block) = self.create_region(argument_types);
        let regions = [region];
        let mut state = OpState::new(self.context_mut().name(STAND_IN));
        state.regions = &regions;
        let stand_in = self.module.create_op(state);
        self.module.insert_op(stand_in, self.cursor.point)?;
        self.open_regions.push(OpenRegion { function: self.function, block, stand_in, outside: self.cursor });
        self.cursor.point = InsertPoint::End(block);
        Ok(self.module.block(block).arguments().to_vec())
    }

    /// The second half: gives the region that was started last, and goes on where the builder stood before it.
    pub fn end_region(&mut self) -> Result<RegionId> {
        let open = self.open_regions.pop().ok_or_else(|| misuse!("no region has been started"))?;
        let region = self.module.create_region();
        self.module.detach_block(open.block);
        self.module.append_block(region, open.block)?;
        self.module.erase_op(open.stand_in)?;
        (self.function, self.cursor) = (open.function, open.outside);
        Ok(region)
    }

    /// Erases the contents of a region that no op has taken, which would go on using the values around it.
    pub fn discard_region(&mut self, region: RegionId) -> Result<()> {
        if !self.module.is_region_live(region) || self.module.region(region).parent_op().is_some() {
            return Err(misuse!("only a region that no op owns can be discarded"));
        }
        let blocks: Vec<_> = self.module.region(region).blocks().map(|block| block.id()).collect();
        blocks.into_iter().try_for_each(|block| Ok(self.module.erase_block(block)?))
    }

    /// A region with one empty block, for an op that is yet to be built.
    pub fn create_region(&mut self, argument_types: &[Type]) -> (RegionId, BlockId) {
        self.module.create_region_with_block(argument_types)
    }
}
