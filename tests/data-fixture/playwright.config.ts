import tests from '../../playwright.config.ts';

export default { ...tests, testDir: '.', outputDir: '../../.scratch/test-results' };
