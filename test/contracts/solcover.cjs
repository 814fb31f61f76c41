module.exports = {
  skipFiles: ['local', 'interfaces'],
  istanbulFolder: 'build/coverage-contracts',
  istanbulReporter: ['text', 'json-summary'],
};
