module deputy

go 1.26
