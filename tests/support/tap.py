"""Runs the unittest cases of a script, and reports them as TAP for meson."""

import sys
import unittest


class Result(unittest.TestResult):
    def startTest(self, test):
        super().startTest(test)
        self.problems_before = len(self.errors), len(self.failures), len(self.skipped)

    def stopTest(self, test):
        super().stopTest(test)
        passed = self.problems_before == (len(self.errors), len(self.failures), len(self.skipped))
        name = test.id().removeprefix("__main__.")
        print(f"{'ok' if passed else 'not ok'} {self.testsRun} {name}", flush=True)


class Runner:
    def run(self, suite):
        result = Result()
        suite.run(result)
        print(f"1..{result.testsRun}")
        for test, trace in result.errors + result.failures:
            print(f"{test}\n{trace}", file=sys.stderr)
        return result


def main():
    unittest.main(argv=sys.argv[:1], testRunner=Runner())
