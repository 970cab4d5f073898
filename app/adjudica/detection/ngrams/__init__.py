"""The steps of the variation n-gram method: nuclei, their NILs, contexts and spelling."""
