"""From a course site's download to each student's files. None of their code runs here."""
