"""Box scores: their readers, the simulated league, the template, the fact extractor and the checker."""
