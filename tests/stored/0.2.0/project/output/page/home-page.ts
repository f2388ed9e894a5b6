import { NavigationComponent } from './navigation-component';
import { PageObject } from './page-object';

/**
 * Home (/)
 *
 * @screen home
 */
export class HomePage extends PageObject {
  readonly navigation = new NavigationComponent(this.page);
  readonly heading = this.page.getByRole('heading', { level: 1 });

  async goto(): Promise<void> {
    await this.page.goto('/');
  }
}
