"""Random scripts give the same log however their time is cut into ticks."""

from functools import partial

import model
from harness import Comparison, Pierre
from slicing import CutStage, SlicedStage, UncutStage
from writers import AnimatedCutWriter, CrowdSliceWriter, CutWriter, SliceWriter


class Slices(Comparison):
    def test_tree_in_pieces(self):
        self.check(100, CutWriter, partial(CutStage, Pierre), partial(UncutStage, model))

    def test_skips_and_waits_in_pieces(self):
        self.check(30, AnimatedCutWriter, partial(CutStage, Pierre), partial(UncutStage, model))

    def test_timeline_by_hand(self):
        self.check(80, SliceWriter, partial(UncutStage, Pierre), partial(SlicedStage, Pierre))

    def test_crowded_timeline_by_hand(self):
        self.check(8, CrowdSliceWriter, partial(UncutStage, Pierre), partial(SlicedStage, Pierre))
