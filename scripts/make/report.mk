# The assembler reads these into html.o, so the compiler's dependency list lacks them.
$(BUILD)/obj/report/html.o: src/report/page.html src/report/page.css src/report/page.js
