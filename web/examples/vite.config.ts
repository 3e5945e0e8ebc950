// farol needs no settings. This only lists the pages.
export default {
  build: { rolldownOptions: { input: ['first_picture.html', 'fireflies.html', 'culling_alone.html'] } },
};
