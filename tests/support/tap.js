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

// A script that has async tests must await this. Other tests have all run when it returns.
export async function runTests() {
    let failed = false;
    print(`1..${tests.length}`);
    for (const [index, {name, run}] of tests.entries()) {
        try {
            const outcome = run();
            if (outcome instanceof Promise)
                await outcome;
            print(`ok ${index + 1} ${name}`);
        } catch (error) {
            failed = true;
            print(`not ok ${index + 1} ${name}`);
            printerr(`${error}\n${error.stack}`);
        }
    }
    if (failed)
        System.exit(1);
}
