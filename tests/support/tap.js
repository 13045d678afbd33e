// Runs tests, and reports them as TAP for meson.

import System from 'system';

const tests = [];

export function test(name, run) {
    tests.push({name, run});
}

export function assertEqual(actual, expected) {
    const [got, wanted] = [actual, expected].map(value => JSON.stringify(value));
    if (got !== wanted)
        throw new Error(`Got ${got}, and expected ${wanted}`);
}

export function assertThrows(run, domain, code) {
    try {
        run();
    } catch (error) {
        if (error.matches?.(domain, code))
            return;
        throw error;
    }
    throw new Error('Nothing was thrown');
}

export function runTests() {
    let failed = false;
    print(`1..${tests.length}`);
    tests.forEach(({name, run}, index) => {
        try {
            run();
            print(`ok ${index + 1} ${name}`);
        } catch (error) {
            failed = true;
            print(`not ok ${index + 1} ${name}`);
            printerr(`${error}\n${error.stack}`);
        }
    });
    if (failed)
        System.exit(1);
}
