# The Bomber's half of Bell's Fig. 5. He prints only the first two steps.
	1	1
	2	5
	3	9
	4	1
	5	5
	6	9
	7	1
	8	5
	9	9
E
E
ALL E
