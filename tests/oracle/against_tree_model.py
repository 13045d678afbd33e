"""Random scripts for a tree of members give the same log on the library as on the model."""

from harness import SOAK, SOAK_FACTOR, Comparison, Pierre
from tree import model, scripts
from tree.stages import CutStage, LoopTreeStage, OrderStage, TreeStage, UncutStage


def shrink(script, fails):
    """Leaves out every operation that a failure does not need."""
    for index in reversed(range(len(script))):
        if fails(shorter := script[:index] + script[index + 1:]):
            script = shorter
    return script


class Trees(Comparison):
    def check(self, count, writer, stage=TreeStage, model_stage=None):
        def play(script):
            return self.compare(stage(Pierre), (model_stage or stage)(model), script)

        def failure(script):
            try:
                play(script)
            except AssertionError as error:
                return str(error)
            return None

        seeds = range(count * SOAK_FACTOR if SOAK else count)
        whole = 0
        for seed in seeds:
            script = writer(seed).script()
            try:
                whole += play(script)
            except AssertionError:
                script = shrink(script, failure)
                lines = (f"seed {seed}, which shrinks to:", *map(str, script), failure(script))
                raise AssertionError("\n".join(lines)) from None
        self.assertGreater(whole, 0.7 * len(seeds), "too many scripts were cut short")

    def test_members_by_hand(self):
        self.check(450, scripts.HandWriter)

    def test_tree(self):
        self.check(300, scripts.Writer)

    def test_busy_handlers(self):
        self.check(300, scripts.BusyWriter)

    def test_scales_far_from_1(self):
        self.check(75, scripts.FarWriter)

    def test_a_nanosecond_is_in_the_time_of_the_root(self):
        self.check(100, scripts.NearWriter, OrderStage)

    def test_game_loop(self):
        self.check(125, scripts.LoopWriter, LoopTreeStage)

    def test_one_log_however_time_is_cut(self):
        self.check(125, scripts.CutWriter, CutStage, UncutStage)
