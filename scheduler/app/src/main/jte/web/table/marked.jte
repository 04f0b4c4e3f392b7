@import dev.daybreak.app.web.table.catalogue.SearchWords
@param SearchWords words
@param String text
@for(var piece : words.mark(text))@if(piece.matched())<mark>${piece.text()}</mark>@else${piece.text()}@endif@endfor
