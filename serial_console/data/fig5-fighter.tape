# The Fighter's half of Bell's Fig. 5.
	2	2	2	7
	2 3	5
	2 7	5
NEWS
NEWS
